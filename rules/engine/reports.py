"""What an event means for the scores and the questions, in terms that suit every show."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from rules.engine.codec import Json


class ScoreUnit(StrEnum):
    """The values are stored in digests, where the macro `score_in` words them."""

    AMOUNT = "totals"
    POINTS = "scores"
    LETTERS = "letters"


@dataclass(frozen=True)
class Scores:
    """Every seat's score."""

    by_seat: Mapping[int, int]
    unit: ScoreUnit = ScoreUnit.POINTS

    @property
    def leaders(self) -> list[int]:
        best = max(self.by_seat.values(), default=0)
        return [seat for seat, score in self.by_seat.items() if score == best]


@dataclass(frozen=True)
class ScoreChanged:
    seat: int
    change: int | None
    """None if the score was set afresh."""
    total: int | None = None
    _: KW_ONLY
    cause: str | None = None

    @property
    def is_routine(self) -> bool:
        """The rules fixed its amount, and no play went into it."""
        return (self.cause or "").rpartition("_")[2] in ("ante", "stake")


@dataclass(frozen=True)
class SeatFinished:
    """It has its place, and is out of the race whatever it takes home."""

    seat: int


@dataclass(frozen=True)
class QuestionClosed:
    """A question from the bank may now be published with its answer."""

    text: str
    answer: str
    got_by: int | None = None


EventReport = Scores | ScoreChanged | SeatFinished | QuestionClosed
Reports = Iterable[EventReport]


def by_field_names(fields: Json) -> Iterator[EventReport]:
    """The reports of an event that makes none of its own. "Writing a show" has the names."""
    seat = _whole(fields.get("seat"))
    if scores := _scores(fields):
        yield scores
    if seat and "place" in fields:
        yield SeatFinished(seat)
    elif not scores:
        yield from _score_changed(fields)
    marks = fields.get("marks")
    for mark in marks if isinstance(marks, list) else [fields]:
        if isinstance(mark, dict) and _are(str, [mark.get("question"), mark.get("solution")]):
            got_by = seat if mark.get("right") else None
            yield QuestionClosed(mark["question"], mark["solution"], got_by)


def _scores(fields: Json) -> Scores | None:
    for unit in (ScoreUnit.AMOUNT, ScoreUnit.POINTS):
        found = fields.get(unit)
        by_seat = found and isinstance(found, dict) and all(map(str.isdecimal, found))
        if by_seat and _are(int, found.values()):
            return Scores({int(seat): score for seat, score in found.items()}, unit)
    return None


def _score_changed(fields: Json) -> Iterator[ScoreChanged]:
    seat = _whole(fields.get("seat" if "total" in fields else "winner"))
    change, total = _whole(fields.get("change", fields.get("points"))), _whole(fields.get("total"))
    if seat and (change, total) != (None, None):
        cause = fields.get("cause")
        yield ScoreChanged(seat, change, total, cause=cause if isinstance(cause, str) else None)


def _whole(value: Json) -> int | None:
    return value if isinstance(value, int) else None


def _are(kind: type, values: Iterable[Json]) -> bool:
    return all(isinstance(value, kind) for value in values)
