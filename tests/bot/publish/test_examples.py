"""What a mail offers as an example, or a simulated player types, reads back as a whole move."""

from random import Random

from bot.play.holding import missing
from bot.practice.writing import type_moves
from bot.publish.render import Voice
from bot.reading.moves import read_moves
from bot.rehearsal.moves import choose_moves
from bot.rehearsal.playout import Playout
from rules.engine.codec import dump_asks
from tests.support.paces import every_show_and_pace, seeds


@every_show_and_pace
def test_examples_and_simulated_replies_read_back(show, pace):
    for seed in seeds(pace, 10):
        read_back(show, pace, seed)


def read_back(show, pace, seed):
    playout, rng, voice = Playout(show, Random(seed), pace=pace), Random(seed), Voice(show.name)
    for step in playout.steps():
        for asks in step.asks.values():
            example = voice["example"](dump_asks(asks))
            reading = read_moves(str(example), asks)
            assert not reading.problems and not reading.proposed, example
            assert not any(missing(asks, reading.moves).values()), example

            moves = choose_moves(asks, playout.game.questions, rng)
            typed = type_moves(asks, moves, rng)
            reading = read_moves(typed, asks)
            assert (reading.moves, reading.problems) == (moves, ()), typed
