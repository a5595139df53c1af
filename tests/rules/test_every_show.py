"""Seeded random playouts, for each registered show."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from bot.simulate.rehearsal.playout import Playout
from rules.engine import chance
from rules.engine.asks import Quiz
from rules.engine.codec import dump, dump_asks, load
from rules.engine.game import replay
from rules.engine.log import ENTRIES, Drawn
from rules.parts.blackjack.events import DealerPeeked
from rules.parts.cards import FULL_DECK, JOKER
from tests.support.paces import every_show_and_pace, seeds
from tests.support.sweeps import sweep

pytestmark = every_show_and_pace


def on_view(game):
    """All that any reader could have been sent so far."""
    asks = {seat: dump_asks(asks) for seat, asks in game.waiting.asks.items()}
    asks["anyone"] = dump_asks(game.waiting.anyone)
    return json.dumps([[t.event.kind for t in game.told], dump([game.told, game.board]), asks])


@pytest.mark.parametrize("silence", [0, 0.3, 1])
def test_every_episode_ends(show, pace, silence, share):
    for seed in share(seeds(pace, 30)):
        assert Playout(show, Random(seed), silence, pace=pace).finish().game.outcome


@pytest.mark.parametrize("seed", sweep(range(5)))
def test_a_restart_at_any_step_changes_nothing(show, pace, seed):
    playout = Playout(show, Random(seed), pace=pace)
    for step in playout.steps():
        stored = json.loads(json.dumps(dump(playout.log)))
        again = replay(show, playout.secret, [load(ENTRIES[e["kind"]], e) for e in stored])
        assert again.waiting == step
        assert on_view(again) == on_view(playout.game)


@pytest.mark.parametrize("seed", sweep(range(5)))
def test_nothing_on_view_depends_on_an_open_questions_answer(show, pace, seed):
    playout = Playout(show, Random(seed), pace=pace)
    for step in playout.steps():
        asks = [ask for named in (*step.asks.values(), step.anyone) for ask in named.values()]
        asked = {ask.question_id for ask in asks if isinstance(ask, Quiz)}
        if asked and isinstance(drawn := playout.log[-1], Drawn):
            other = [
                replace(q, answer="?", also=("?",)) if q.id in asked else q for q in drawn.questions
            ]
            changed = replay(show, playout.secret, [*playout.log[:-1], Drawn(tuple(other))])
            assert on_view(changed) == on_view(playout.game)


@pytest.mark.parametrize("seed", sweep(range(3)))
def test_nothing_on_view_depends_on_an_open_buzz_number(show, pace, seed, monkeypatch):
    honest, drawn, altered = chance.Chance.number, [], set()

    def number(self, label, low, high):
        if (low, high) == (1, 100):
            drawn.append(label)
        value = honest(self, label, low, high)
        return value % 100 + 1 if label in altered else value

    monkeypatch.setattr(chance.Chance, "number", number)
    playout = Playout(show, Random(seed), pace=pace)
    for _ in playout.steps():
        altered.update(drawn)
        assert on_view(replay(show, playout.secret, playout.log)) == on_view(playout.game)
        altered.clear()
        drawn.clear()


@pytest.mark.parametrize("seed", sweep(range(3)))
def test_no_card_is_turned_before_it_is_shown(show, pace, seed, monkeypatch):
    """A script learns a card only by turning it, so a face-down card cannot leak."""
    honest, turned = chance.Deck.turn, []

    def turn(self, place):
        turned.append(honest(self, place))
        return turned[-1]

    monkeypatch.setattr(chance.Deck, "turn", turn)
    playout = Playout(show, Random(seed), pace=pace)
    told = 0
    for _ in playout.steps():
        events = [*(t.event for t in playout.game.told[told:]), *playout.game.board]
        news = json.dumps(dump([events, playout.game.waiting.asks]))
        cards = [card for card in turned if card in (*FULL_DECK, JOKER)]
        # A dealer who peeks at the hole card uses it without showing it.
        peeks = events.count(DealerPeeked(blackjack=False))
        assert len([card for card in cards if json.dumps(card) not in news]) <= peeks
        told = len(playout.game.told)
        turned.clear()


@pytest.mark.slow
def test_play_does_not_depend_on_hash_order(show, pace):
    code = (
        "from random import Random; from bot.simulate.rehearsal.playout import Playout;"
        "from rules.shows import SHOWS;"
        f"print([Playout(SHOWS[{show.name!r}], Random(n), pace={pace!r})"
        ".finish().game.told for n in range(5)])"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in ("1", "2")
    )
    assert first == second
