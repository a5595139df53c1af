"""How entrants win seats: by the closest guess, by the lowest lone bid, or just by playing."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar

from rules.engine.asks import Ask, Guess, Number
from rules.engine.events import Event, Seat
from rules.engine.log import Start
from rules.engine.questions import QUALIFIER, Need


class Casting(ABC):
    need: ClassVar[Need | None] = None
    """The question that entrants answer, if there is one."""
    waits_for_players: ClassVar[bool] = True
    """With too few entrants it stays open. If not, the episode ends unplayed."""
    is_open: ClassVar[bool] = False
    """There is no qualifying: play starts at once, and players enter by answering a step."""

    @abstractmethod
    def ask(self, start: Start) -> Ask[Any]:
        """What an entry is."""

    @abstractmethod
    def ranked(self, start: Start) -> list[int]:
        """Indexes of the entries that may be seated, best first."""

    @abstractmethod
    def result(self, start: Start) -> Event:
        """The episode's first event."""

    def entries_by_seat(self, start: Start) -> dict[Seat, int | float]:
        """A returning champion, or a player whom the host seated, made no entry."""
        challengers = (seat for seat, career in enumerate(start.careers, 1) if not career.streak)
        best = (start.entries[index] for index in self.ranked(start))
        return dict(zip(challengers, best, strict=False))


@dataclass(frozen=True)
class Seated(Event):
    headline = True
    seats: tuple[Seat, ...]
    champion: Seat | None
    streak: int
    question: str | None
    answer: str | None
    guesses: dict[Seat, int | float]
    entrants: int


class ClosestGuess(Casting):
    need = Need(QUALIFIER.kind, round=QUALIFIER.name)

    def ask(self, start: Start) -> Guess:
        return Guess(start.qualifier.text if start.qualifier else "")

    def ranked(self, start: Start) -> list[int]:
        """Entries come in order of arrival, which breaks ties."""
        question, entries = start.qualifier, start.entries
        if question is None:
            return []
        return sorted(range(len(entries)), key=lambda index: question.distance(entries[index]))

    def result(self, start: Start) -> Seated:
        seats = tuple(range(1, len(start.careers) + 1))
        champion = next((seat for seat in seats if start.careers[seat - 1].streak), None)
        streak = start.careers[champion - 1].streak if champion else 0
        question = start.qualifier
        text, answer = (question.text, question.answer) if question else (None, None)
        guesses = self.entries_by_seat(start)
        return Seated(seats, champion, streak, text, answer, guesses, len(start.entries))


@dataclass(frozen=True)
class AuctionClosed(Event):
    headline = True
    bids: tuple[int | float, ...]
    """Lowest first."""
    seat: Seat | None
    bid: int | float | None


@dataclass(frozen=True)
class LowestUniqueBid(Casting):
    waits_for_players = False
    low: int
    high: int

    def ask(self, start: Start) -> Number:
        return Number(self.low, self.high)

    def ranked(self, start: Start) -> list[int]:
        times = Counter(start.entries)
        alone = (index for index, bid in enumerate(start.entries) if times[bid] == 1)
        return sorted(alone, key=start.entries.__getitem__)

    def result(self, start: Start) -> AuctionClosed:
        seat = 1 if start.careers else None
        return AuctionClosed(tuple(sorted(start.entries)), seat, self.entries_by_seat(start).get(1))


@dataclass(frozen=True)
class EntryOpened(Event):
    """Anyone may play."""


class OpenEntry(Casting):
    waits_for_players = False
    is_open = True

    def ask(self, start: Start) -> Ask[Any]:
        raise TypeError("a show with open entry has no qualifying")

    def ranked(self, start: Start) -> list[int]:
        return []

    def result(self, start: Start) -> EntryOpened:
        return EntryOpened()
