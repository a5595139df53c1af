"""What carries from one episode of a show to the next."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from rules.engine.events import Seat


@dataclass(frozen=True)
class Career:
    """One person's record in one show."""

    played: int = 0
    wins: int = 0
    winnings: int = 0
    since_retirement: int = 0
    streak: int = 0
    """Straight wins of a title still held. Above zero, this is the returning champion."""
    wait: int = 0
    """Episodes still to sit out."""

    def after_playing(self, seat: Seat, outcome: "Outcome") -> "Career":
        won = outcome.winnings.get(seat, 0)
        return Career(
            played=self.played + 1,
            wins=self.wins + (seat in outcome.winning_seats),
            winnings=self.winnings + won,
            since_retirement=0 if seat in outcome.retired else self.since_retirement + won,
            streak=self.streak + 1 if seat == outcome.returning else 0,
            wait=outcome.waits.get(seat, 0),
        )


@dataclass(frozen=True)
class Outcome:
    """What a script returns. It reaches the league when the episode becomes final."""

    winners: tuple[Seat, ...]
    winnings: Mapping[Seat, int]
    """Prizes included, at their stated worth."""
    _: KW_ONLY
    returning: Seat | None = None
    """Who holds a seat in the next episode."""
    waits: Mapping[Seat, int] = field(default_factory=dict)
    retired: tuple[Seat, ...] = ()
    jackpot: int | None = None
    """What the next episode starts with."""
    carried: Mapping[str, str] = field(default_factory=dict)
    """Anything else that the next episode should know."""

    @cached_property
    def winning_seats(self) -> frozenset[Seat]:
        """Half a crowd may share a win."""
        return frozenset(self.winners)
