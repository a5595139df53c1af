"""Asks for one number."""

from dataclasses import dataclass
from math import isfinite
from typing import ClassVar

from rules.engine.asks.base import Ask, Illegal, check_range


@dataclass(frozen=True)
class Guess(Ask[int | float]):
    """Any number, as the answer to a question."""

    kind = "guess"
    move_type = int | float
    LARGEST: ClassVar[int] = 10**15
    text: str
    question_id: str = ""

    def check(self, move: int | float) -> None:
        if abs(move) > self.LARGEST or not isfinite(move):
            raise Illegal("too_large")

    def default(self, held: int | float | None) -> int | float:
        return 0


@dataclass(frozen=True)
class Number(Ask[int]):
    """A whole number within limits."""

    kind = "number"
    move_type = int
    low: int
    high: int

    def check(self, move: int) -> None:
        check_range(move, self.low, self.high)

    def default(self, held: int | None) -> int:
        return self.low

    def only_move(self) -> int | None:
        return self.low if self.low == self.high else None


@dataclass(frozen=True)
class Cut(Number):
    """How many cards to move from the top of the deck to the bottom."""

    kind = "cut"
