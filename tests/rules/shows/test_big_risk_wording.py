from random import Random

import pytest

from bot.render.voice import Voice
from bot.simulate.rehearsal.playout import Playout
from rules.engine.codec import dump_asks
from rules.engine.events import Event
from rules.shows.big_risk import BIG_RISK
from rules.shows.big_risk.playoff import RiskBoard
from tests.rules.shows.big_risk_scenes import final

NAMES = {"1": "Ann", "2": "Bob", "3": "Cy"}


def worded(event, me=None):
    return Voice("big-risk", NAMES, me).event(event.as_json())


@pytest.fixture(scope="module")
def sights():
    """Events, boards and asks from episodes that between them reach every kind."""
    broke = final(0, 0)
    broke.reply()
    events, asks = broke.told(Event)[1:], []
    for seed, silence in enumerate((0, 0, 1, 1)):
        playout = Playout(BIG_RISK, Random(seed), silence)
        for step in playout.steps():
            events += playout.game.board
            asks += [ask for named in step.asks.values() for ask in dump_asks(named)]
        events += [told.event for told in playout.game.told[1:]]
    return events, asks


@pytest.mark.parametrize("me", [None, 1])
def test_every_event_has_words_and_counts_in_money(sights, me):
    ours = {k for k in Event.__subclasses__() if k.__module__.startswith("rules.shows.big_risk")}
    assert ours <= set(map(type, sights[0]))
    voice = Voice("big-risk", NAMES, me)
    for event in sights[0]:
        text = voice.event(event.as_json())
        assert text and "None" not in text and "chips" not in text


def test_every_ask_but_a_question_has_a_lead_in(sights):
    voice = Voice("big-risk", NAMES, 1)
    asks = [ask for ask in sights[1] if ask["kind"] not in ("quiz", "tossup")]
    assert {"category", "letter", "risk"} <= {ask["name"] for ask in asks}
    assert all(voice[f"ask_{ask['name']}"](ask) for ask in asks)


def test_the_letter_board_shows_only_the_card_that_was_picked():
    text = worded(RiskBoard((10, 100), {5: 100}))
    assert text.startswith("[T] [H] [E]   [B] [100%] [G]   [R] [I] [S] [K]\n")
