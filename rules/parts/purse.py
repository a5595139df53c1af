"""Each player's chips or money. Every change is told, so the books can be checked from events."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.events import Event, Seat
from rules.engine.reports import Reports, ScoreChanged, Scores, ScoreUnit
from rules.engine.table import Table


@dataclass(frozen=True)
class Paid(Event):
    seat: Seat
    change: int
    total: int
    cause: str
    """A template macro `cause_<cause>` may say what it was for."""

    def reports(self) -> Reports:
        yield ScoreChanged(self.seat, self.change, self.total, cause=self.cause)


@dataclass(frozen=True)
class Balances(Event):
    """For the board."""

    totals: dict[Seat, int]

    def reports(self) -> Reports:
        yield Scores(self.totals, ScoreUnit.AMOUNT)


@dataclass(frozen=True)
class Tally(Balances):
    """The scores at the end of a game, for the digest and for players who sat it out."""

    headline = True
    after: str
    """A template macro `title_<after>` names it, and is given `number`."""
    number: int = 0


class Purse:
    """Creating it puts the balances on the board."""

    def __init__(self, table: Table, stake: int = 0) -> None:
        self._table = table
        self._totals = dict.fromkeys(table.seats, stake)
        table.board = lambda: [Balances(dict(self._totals))]

    def __getitem__(self, seat: Seat) -> int:
        return self._totals[seat]

    @property
    def totals(self) -> dict[Seat, int]:
        return dict(self._totals)

    def pay(self, seat: Seat, change: int, cause: str) -> None:
        """Settle a bet by its net result: a stake stays in the purse while it is at risk."""
        if self._totals[seat] + change < 0:
            raise ValueError(f"seat {seat} cannot cover a loss of {-change} on {cause}")
        self._totals[seat] += change
        self._table.tell(Paid(seat, change, self._totals[seat], cause))

    def tally(self, after: str, number: int = 0) -> None:
        self._table.tell(Tally(self.totals, after, number))

    def leaders(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        """Those who share the highest total."""
        totals = {seat: self._totals[seat] for seat in seats}
        return tuple(seat for seat in totals if totals[seat] == max(totals.values()))
