"""The home game: a quiz on the questions that a round of another show has used."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.api import AnswerSheet, Event, Paper, Question, Reports, Seat

MOST_AT_HOME = 10


def for_home(used: Sequence[Question]) -> list[Question]:
    """Which of a round's questions, given in the order asked, make its home game.

    None gives another away, and the first number comes last, as the tie-breaker.
    """
    used = list({question.id: question for question in used}.values())
    chosen: list[Question] = []
    for before, question in zip([None, *used], used, strict=False):
        if question.kind != "number" and not (question.chained and before in chosen):
            chosen.append(question)
    numbers = [question for question in used if question.kind == "number"][:1]
    return chosen and [*chosen[: MOST_AT_HOME - len(numbers)], *numbers]


@dataclass(frozen=True)
class ContestantRow:
    seat: Seat
    score: int
    beaten_by: int
    """How many at home got more."""


@dataclass(frozen=True)
class BesideContestants(Event):
    """Its seats are those of the episode that asked the questions first."""

    headline = True
    questions: int
    players: int
    contestants: tuple[ContestantRow, ...]
    """Best first."""
    between_them: int
    """How many of the questions any contestant got."""
    at_home: int
    """How many anyone at home got."""

    def reports(self) -> Reports:
        return ()


def compared(paper: Paper, sheets: Mapping[Seat, AnswerSheet]) -> BesideContestants:
    pairs = zip(paper.questions, paper.got_by, strict=True)
    got_by = [seats for question, seats in pairs if question.kind != "number"]
    scores = Counter(seat for seats in got_by for seat in set(seats))
    rows = tuple(
        ContestantRow(seat, scores[seat], sum(s.score > scores[seat] for s in sheets.values()))
        for seat in sorted(paper.contestants, key=lambda seat: -scores[seat])
    )
    at_home = sum(map(any, zip(*(sheet.right for sheet in sheets.values()), strict=True)))
    return BesideContestants(len(got_by), len(sheets), rows, sum(map(bool, got_by)), at_home)
