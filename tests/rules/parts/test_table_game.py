"""What holds for both table games as shows."""

import json
from random import Random

import pytest

from bot.render.voice import Voice
from bot.simulate.rehearsal.playout import Playout
from rules.engine.codec import dump_asks
from rules.parts.table_game import TableClosed
from rules.shows.high_survivor import HIGH_SURVIVOR
from rules.shows.top_up_blackjack import TOP_UP_BLACKJACK
from tests.support.paths import ROOT

DOCS = ROOT / "docs/rulebooks"
NAMES = dict(zip("1234567", ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"), strict=True))
both_shows = pytest.mark.parametrize(
    "show", [TOP_UP_BLACKJACK, HIGH_SURVIVOR], ids=lambda s: s.name
)


def worded(voice, event):
    return voice.event(event.as_json())


@both_shows
def test_the_rulebook_lists_every_setting_with_its_default(show):
    rulebook = (DOCS / f"{show.name}.md").read_text(encoding="utf-8")
    for key, default in show.settings():
        assert f"| `{key}` | `{json.dumps(default)}` |" in rulebook


@both_shows
@pytest.mark.parametrize("me", [None, 1])
def test_every_event_and_ask_has_words(show, me):
    voice = Voice(show.name, NAMES, me)
    for seed in range(10):
        playout, texts = Playout(show, Random(seed)), []
        for step in playout.steps():
            texts += [worded(voice, event) for event in playout.game.board]
            texts += [voice[f"ask_{a['name']}"](a) for a in dump_asks(step.asks[min(step.asks)])]
        texts += [worded(voice, told.event) for told in playout.game.told]
        assert all(text and "None" not in text for text in texts)


@pytest.mark.parametrize(
    ("winners", "totals", "words"),
    [
        ((1,), {1: 900}, "Ann leaves the table with 900 chips."),
        ((2,), {1: 900, 2: 1100}, "Bob wins with 1,100 chips!"),
        ((1, 2), {1: 900, 2: 900}, "Ann and Bob share the win with 900 chips!"),
    ],
)
def test_the_result_in_words(winners, totals, words):
    assert words in worded(Voice(None, NAMES), TableClosed(winners, totals))
