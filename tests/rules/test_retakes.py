"""Retakes at seeded random steps, for each registered show."""

import json
from collections import Counter
from random import Random

import pytest

from bot.simulate.rehearsal.playout import Playout
from rules.engine import chance
from rules.engine.codec import dump, load
from rules.engine.game import replay
from rules.engine.history import place_of_step, standing
from rules.engine.league import Career
from rules.engine.log import ENTRIES, Closed, Replaced, Retake
from tests.support.paces import every_show_and_pace
from tests.support.sweeps import sweep

pytestmark = every_show_and_pace


@pytest.fixture
def decks(monkeypatch):
    """For each deck that is made: its cards, and the card that each turned place gave."""
    made, build, turn = [], chance.Deck.__init__, chance.Deck.turn

    def spy_build(self, source, label, cards):
        build(self, source, label, cards)
        self.given = {}
        made.append((Counter(cards), self.given))

    def spy_turn(self, place):
        card = turn(self, place)
        assert self.given.setdefault(place, card) == card
        return card

    monkeypatch.setattr(chance.Deck, "__init__", spy_build)
    monkeypatch.setattr(chance.Deck, "turn", spy_turn)
    return made


def retake(playout, closed):
    """Reverses a ruling if the step has one. The engine can retake a step that has none, too."""
    played = next((p for p in closed.moves if p.right is not None), closed.moves[0])
    right = None if played.right is None else not played.right
    playout.log.append(Retake(closed.step, played.seat, played.name, right))
    playout.game = replay(playout.show, playout.secret, playout.log)


def closed_steps(playout):
    return [entry for entry in standing(playout.log) if isinstance(entry, Closed)]


@pytest.mark.parametrize("seed", sweep(range(3)))
def test_after_a_retake_at_any_step_it_ends_replays_and_holds_no_card_twice(
    show, pace, seed, decks
):
    places = range(len(closed_steps(Playout(show, Random(seed), pace=pace).finish())))
    for place in places if pace == "written" else places[seed::3]:
        playout = Playout(show, Random(seed), pace=pace).finish()
        retake(playout, closed_steps(playout)[place])
        assert playout.finish().game.outcome
        assert replay(show, playout.secret, playout.log).told == playout.game.told
        assert all(Counter(given.values()) <= cards for cards, given in decks)
        decks.clear()


@pytest.mark.parametrize("seed", sweep(range(10)))
def test_retakes_of_retakes_keep_all_that_came_before_their_step(show, pace, seed, decks):
    playout, rng = Playout(show, Random(seed), pace=pace).finish(), Random(seed)
    for _ in range(4):
        if not closed_steps(playout):
            break
        closed, entries = rng.choice(closed_steps(playout)), standing(playout.log)
        before = replay(show, playout.secret, entries[: place_of_step(entries, closed.step)]).told
        retake(playout, closed)
        assert playout.finish().game.told[: len(before)] == before
    assert playout.game.outcome
    assert all(Counter(given.values()) <= cards for cards, given in decks)


def test_nothing_drawn_after_a_retake_comes_from_the_old_take(show, pace, monkeypatch):
    honest, takes = chance.Chance._words, []

    def words(self, label):
        takes.append(self.take)
        return honest(self, label)

    playout = Playout(show, Random(1), silence=0, pace=pace).finish()
    [first, *_] = closed_steps(playout)
    monkeypatch.setattr(chance.Chance, "_words", words)
    retake(playout, first)
    takes.clear()
    playout.finish()
    assert set(takes) <= {2}
    assert playout.game.table.chance.take == 2


def test_a_stored_log_with_the_hosts_acts_loads_as_it_was(show, pace):
    playout = Playout(show, Random(2), silence=0, pace=pace).finish()
    closed = closed_steps(playout)[0]
    playout.log += [Replaced(1, Career(played=9)), Retake(closed.step, 1, "nothing", True)]
    stored = json.loads(json.dumps(dump(playout.log)))
    log = [load(ENTRIES[entry["kind"]], entry) for entry in stored]
    assert replay(show, playout.secret, log).table.careers[1] == Career(played=9)
