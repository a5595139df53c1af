"""Model-written, model-labelled replies, in a file for each kind of ask.

A line of tests/cases/moves is an object with the asks for the lines below it, or a case: the reply,
the least that the reader must do, and the moves that were meant.

    sure       it is sure of just those moves
    proposed   it finds them, and may be unsure
    again      it may ask again, or propose something else
    refused    some or all of it is no move

In every case, whatever the reader is sure of must be among the moves that were meant.
"""

import json

import pytest

from bot.reading.moves import read_moves
from rules.engine.codec import dump, load_asks, load_move
from tests.support.paths import ROOT
from tests.support.readings import folded

FILES = sorted((ROOT / "tests/cases/moves").glob("*.jsonl"))


def values(moves):
    found = {}
    for name, move in moves.items():
        for part, value in move.items() if isinstance(move, dict) else [("", move)]:
            if value is not None and value is not False:
                value = folded(value) if part == "answer" else value
                found[name, part] = sorted(value) if part == "discard" else value
    return found


def falls_short(turn, text, least, meant):
    asks = load_asks(turn["asks"])
    held = {n: load_move(asks[n], move) for n, move in turn.get("held", {}).items() if move}
    reading = read_moves(text, asks, held, turn.get("names", ()))
    found, wanted = dump(reading.moves), values(meant)
    sure = values({name: move for name, move in found.items() if name not in reading.proposed})
    if any(part not in wanted.items() for part in sure.items()):
        return True
    return {"sure": sure, "proposed": values(found)}.get(least, wanted) != wanted


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_replies_to_one_kind_of_ask(file):
    turn, short = None, []
    for line in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        if isinstance(line, dict):
            turn = line
        elif falls_short(turn, *line):
            short.append(line)
    assert short == []
