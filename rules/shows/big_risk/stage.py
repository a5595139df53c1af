"""What every round of an episode shares."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.api import Purse, Seat, Table
from rules.shows.big_risk.settings import BigRiskSettings


@dataclass(frozen=True)
class BigRiskStage:
    table: Table
    settings: BigRiskSettings
    purse: Purse

    def trailing_first(self, seats: Iterable[Seat]) -> list[Seat]:
        """The order of play. In a tie, the lower seat goes first."""
        return sorted(seats, key=lambda seat: (self.purse[seat], seat))
