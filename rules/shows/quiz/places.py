"""Who came where. The most right answers lead, and then the closest guess."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from rules.api import AnswerSheet, Event, Question, Reports, Scores, Seat

TOP = 10


@dataclass(frozen=True)
class QuizPlace(Event):
    """Told to its player alone."""

    seat: Seat
    place: int
    score: int
    shared_with: int
    """How many others have the same place."""
    players: int

    def reports(self) -> Reports:
        return ()


@dataclass(frozen=True)
class TableRow:
    seat: Seat
    place: int
    score: int


@dataclass(frozen=True)
class QuizEnded(Event):
    headline = True
    questions: int
    players: int
    top: tuple[TableRow, ...]
    """Ten at most, and nobody who scored nothing."""
    winners: int
    level: int
    """How many more share the place of the last row."""
    by_tie_breaker: bool
    """The guesses settled first place."""
    right_answers: int
    """Of all the players together."""

    def reports(self) -> Reports:
        if self.top:
            yield Scores({row.seat: row.score for row in self.top})


def ranked(sheets: Mapping[Seat, AnswerSheet], tie_breaker: Question | None) -> list[QuizPlace]:
    """Best first. Those who are level share a place, and the next one skips: 1, 1, 3."""

    def merit(sheet: AnswerSheet) -> tuple[int, Fraction | float]:
        if tie_breaker is None or sheet.guess is None:
            return -sheet.score, inf
        return -sheet.score, tie_breaker.distance(sheet.guess)

    merits = {seat: merit(sheet) for seat, sheet in sheets.items()}
    level = Counter(merits.values())
    first_at: dict[object, int] = {}
    places = []
    for at, seat in enumerate(sorted(merits, key=merits.__getitem__), 1):
        place, others = first_at.setdefault(merits[seat], at), level[merits[seat]] - 1
        places.append(QuizPlace(seat, place, sheets[seat].score, others, len(sheets)))
    return places


def winners(places: list[QuizPlace]) -> tuple[Seat, ...]:
    """Nobody wins with nothing."""
    return tuple(each.seat for each in places if each.place == 1 and each.score)


def result(places: list[QuizPlace], questions: int) -> QuizEnded:
    top = tuple(TableRow(p.seat, p.place, p.score) for p in places[:TOP] if p.score)
    won = len(winners(places))
    return QuizEnded(
        questions,
        len(places),
        top,
        won,
        level=sum(each.place == top[-1].place for each in places[len(top) :]) if top else 0,
        by_tie_breaker=0 < won < len(places) and places[won].score == places[0].score,
        right_answers=sum(each.score for each in places),
    )
