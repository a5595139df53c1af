"""What a show may ask of one seat at once can be read, and `rehearse` refuses the rest."""

from random import Random

import pytest

from bot.errors import UserError
from bot.reading.moves import read_moves
from bot.shows import SHOWS
from bot.simulate.demo.writing import type_moves
from bot.simulate.rehearsal.moves import choose_moves
from bot.simulate.rehearsal.playout import rehearse
from rules.api import Choice, Number, Outcome, Picks, Show, Wager, ask

COLOURS = Choice(("red", "gold"))


def show_asking(asks):
    def script(table, settings):
        yield from ask({1: asks})
        return Outcome((), {})

    return Show("skirmish", "Skirmish", script)


@pytest.mark.parametrize(
    "pair",
    [(Number(1, 9), Number(1, 20)), (COLOURS, COLOURS), (Picks(1, 1, 9), Picks(1, 1, 9))],
)
def test_a_series_is_allowed_and_read(pair):
    asks = dict(zip(("attack", "defend"), pair, strict=True))
    assert rehearse(show_asking(asks), 1, 0)["finished"] == 1
    for rng in map(Random, range(20)):
        moves = choose_moves(asks, {}, rng)
        assert read_moves(type_moves(asks, moves, rng), asks).moves == moves


@pytest.mark.parametrize(
    "asks",
    [
        (Wager(1, 9), Wager(1, 9)),
        (COLOURS, Choice(("up", "down"))),
        (Picks(2, 1, 9), Picks(2, 1, 9)),
        (Number(1, 9), Number(1, 9), COLOURS),
    ],
)
def test_asks_that_a_reply_could_not_tell_apart_are_refused(asks):
    show = show_asking(dict(zip(("attack", "defend", "flag"), asks, strict=False)))
    with pytest.raises(UserError, match="asks one seat for attack and defend at once"):
        rehearse(show, 1, 0)


@pytest.mark.parametrize("pace", ["written", "express"])
@pytest.mark.parametrize("name", SHOWS)
def test_no_show_of_ours_is_refused(name, pace):
    assert rehearse(SHOWS[name], 2, 0, pace)["finished"] == 2
