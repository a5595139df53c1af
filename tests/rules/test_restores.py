"""Restores at any step, for each registered show."""

from dataclasses import replace
from random import Random

from bot.simulate.rehearsal.playout import Playout
from rules.engine import chance
from rules.engine.chance import episode_key
from rules.engine.game import replay
from rules.engine.log import Closed, Restored, Retake
from tests.support.paces import every_show_and_pace

FRESH = "ab" * 32


def add(playout, entry):
    playout.log.append(entry)
    playout.game = replay(playout.show, playout.secret, playout.log)


def keys_used(monkeypatch):
    honest, keys = chance.Chance._words, []
    monkeypatch.setattr(
        chance.Chance, "_words", lambda self, label: keys.append(self._key) or honest(self, label)
    )
    return keys


@every_show_and_pace
def test_a_restore_keeps_what_was_told_and_draws_the_rest_from_its_own_secret(
    show, pace, monkeypatch
):
    keys = keys_used(monkeypatch)
    for stop in range(0, Playout(show, Random(1), pace=pace).finish().round_trips, 2):
        playout = Playout(show, Random(1), pace=pace)
        next(step for step in playout.steps() if playout.round_trips == stop)
        told, asked = list(playout.game.told), playout.game.waiting
        add(playout, Restored(FRESH))
        assert (playout.game.told, playout.game.waiting) == (told, asked)
        keys.clear()
        assert playout.finish().game.outcome
        assert set(keys) <= {episode_key(FRESH, ())}


@every_show_and_pace
def test_a_retake_of_a_step_before_the_restore_keeps_the_fresh_secret(show, pace, monkeypatch):
    playout = Playout(show, Random(1), silence=0, pace=pace).finish()
    add(playout, Restored(FRESH))
    first = next(entry for entry in playout.log if isinstance(entry, Closed))
    add(playout, Retake(first.step, 1, "nothing", True))
    keys = keys_used(monkeypatch)
    assert playout.finish().game.table.chance.take == 3
    assert set(keys) <= {episode_key(FRESH, ())}


@every_show_and_pace
def test_after_a_restore_during_qualifying_the_first_secret_decides_nothing(show, pace):
    start = replace(Playout(show, Random(1), pace=pace).log[0], fresh_secret=FRESH)
    playout = Playout(show, Random(1), start=start).finish()
    assert replay(show, "00" * 32, playout.log).told == playout.game.told


def test_a_card_that_was_peeked_at_is_drawn_again_and_the_peek_stays_true():
    holes = set()
    for n in range(40):
        source = chance.Chance(b"first")
        deck = source.deck("shoe", range(10))
        odd = deck.peek(0, lambda card: card % 2 == 1)
        source.begin_take(2, bytes([n]))
        source.redraw_the_untold()
        assert sorted(deck.turn(place) for place in range(10)) == list(range(10))
        holes.add(deck.turn(0))
    assert holes == set(range(odd, 10, 2))
