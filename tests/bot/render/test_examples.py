"""What a mail offers as an example, or a simulated player types, reads back as a whole move."""

from dataclasses import astuple, fields, replace
from random import Random

from bot.reading.moves import read_moves
from bot.reading.result import Reading
from bot.referee.holding import missing
from bot.referee.turn_moves import asks_as_facts
from bot.render.voice import Voice
from bot.simulate.demo.writing import type_moves
from bot.simulate.rehearsal.moves import choose_moves
from bot.simulate.rehearsal.playout import Playout
from rules.engine.asks import Bet, Response, Swap
from rules.engine.codec import dump_asks
from tests.support.paces import every_show_and_pace, seeds


@every_show_and_pace
def test_examples_and_simulated_replies_read_back(show, pace, share):
    for seed in share(seeds(pace, 10)):
        read_back(show, pace, seed)


def read_back(show, pace, seed):
    playout, rng, voice = Playout(show, Random(seed), pace=pace), Random(seed), Voice(show.name)
    for step in playout.steps():
        for asks in filter(None, (*step.asks.values(), step.anyone)):
            example = voice["example"](dump_asks(asks))
            reading = read_moves(str(example), asks)
            assert not reading.problems and not reading.proposed, example
            assert not any(missing(asks, reading.moves).values()), example

            moves = choose_moves(asks, playout.game.questions, rng)
            typed = type_moves(asks, moves, rng)
            reading = read_moves(typed, asks)
            assert (reading.moves, reading.problems) == (moves, ()), typed

            for given in filter(None, (moves, *parts_of(moves))):
                outright = voice["outright"](asks_as_facts(asks, given), "held")
                assert read_moves(outright, asks) == Reading(given), outright


def parts_of(moves):
    """What a proposal may hold: the last move alone, and each half of one that has two."""
    for name, move in list(moves.items())[-1:]:
        yield {name: move}
        if isinstance(move, Response | Bet | Swap) and all(astuple(move)[:2]):
            yield from ({name: replace(move, **{part.name: None})} for part in fields(move)[:2])
