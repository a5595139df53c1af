"""The four-clue puzzle that breaks a tie between two players or three."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from rules.api import Event, Need, Question, Replies, Round, Script, Seat, Table, ask, draw
from rules.api.buzzers import Posed, Stalemate, Verdict, pose
from rules.shows.big_risk.stage import BigRiskStage

TIE_BREAKER = Round("Tie-breaker", "clues", spares=3)


@dataclass(frozen=True)
class TieBreakerOpened(Event):
    headline = True
    seats: tuple[Seat, ...]
    value: int


@dataclass(frozen=True)
class ClueBoard(Event):
    clues: tuple[str, ...]
    to_come: int
    rivals: int


@dataclass(frozen=True)
class CluePassed(Event):
    """Nobody buzzed in, and the puzzle has more clues."""

    clue: int
    number: int


@dataclass(frozen=True)
class TieBroken(Event):
    headline = True
    winners: tuple[Seat, ...]
    by_default: bool


def break_tie(stage: BigRiskStage, seats: Sequence[Seat], label: str) -> Script[None]:
    """Pays all but one of the tied players."""
    value = stage.settings.tie_breaker_value
    stage.table.tell(TieBreakerOpened(tuple(seats), value))
    verdict = yield from _puzzles_until_answered(stage, seats, label)
    others = tuple(seat for seat in seats if seat != verdict.seat)
    winners = (verdict.seat,) if verdict.right else others
    stage.table.tell(TieBroken(winners, by_default=not verdict.right))
    for seat in winners:
        stage.purse.pay(seat, value, "tie_breaker")
    if verdict.right and len(others) > 1:
        yield from break_tie(stage, others, f"{label}/second")


def _puzzles_until_answered(
    stage: BigRiskStage, seats: Sequence[Seat], label: str
) -> Script[Verdict]:
    stalemate = Stalemate(stage.table, seats, stage.settings.dead_questions)
    numbers, verdict = count(1), None
    while verdict is None:
        puzzle_label = f"{label}/puzzle {next(numbers)}"
        (puzzle,) = yield from draw(Need(TIE_BREAKER.kind, round=TIE_BREAKER.name))
        verdict = yield from _play_puzzle(stage.table, seats, puzzle, puzzle_label)
        verdict = stalemate.resolve(puzzle_label, verdict)
    return verdict


def _play_puzzle(
    table: Table, seats: Sequence[Seat], puzzle: Question, label: str
) -> Script[Verdict | None]:
    for shown in range(1, len(puzzle.clues) + 1):
        (posed,) = pose(table, f"{label}/clue {shown}", [puzzle])
        board = ClueBoard(puzzle.clues[:shown], len(puzzle.clues) - shown, len(seats) - 1)
        replies = yield from _ask_with_clues(table, seats, posed, board)
        # Settling gives the answer away, so it waits for a buzz or for the last clue.
        if not board.to_come or any(posed.buzzes(replies, seats).values()):
            return posed.settle(table, replies, seats)
        table.tell(CluePassed(shown, posed.reveal_number(table)))
    return None


def _ask_with_clues(
    table: Table, seats: Sequence[Seat], posed: Posed, board: ClueBoard
) -> Script[Replies]:
    with table.showing(lambda: [board]):
        return (yield from ask({seat: {posed.name: q} for seat, q in posed.asks(seats).items()}))
