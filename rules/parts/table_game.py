"""What makes a show of a table game: a stack of chips each, some deals, and the most chips wins."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import Field

from rules.engine.events import Event, Seat
from rules.engine.league import Outcome
from rules.engine.reports import Reports, Scores, ScoreUnit
from rules.engine.script import Script
from rules.engine.show import Positive, Settings, Show
from rules.engine.table import Table
from rules.parts.purse import Purse

MOST_SEATS = 7


class TableSettings(Settings):
    starting_chips: Positive = 1000
    deals: Annotated[Positive, Field(le=100)] = 5

    def check_can_stake(self, least: int) -> None:
        if self.starting_chips < least:
            raise ValueError(
                f"nobody could play: a deal takes at least {least} chips, and starting_chips "
                f"is {self.starting_chips}"
            )


S = TypeVar("S", bound=TableSettings)


@dataclass(frozen=True)
class TableOpened(Event):
    chips: int
    deals: int


@dataclass(frozen=True)
class TableClosed(Event):
    headline = True
    winners: tuple[Seat, ...]
    totals: dict[Seat, int]

    def reports(self) -> Reports:
        yield Scores(self.totals, ScoreUnit.AMOUNT)


def table_show(
    name: str, title: str, settings: type[S], play: Callable[[Table, Purse, S], Script[None]]
) -> Show:
    """`play` plays all the deals."""

    def script(table: Table, chosen: S) -> Script[Outcome]:
        purse = Purse(table, chosen.starting_chips)
        table.tell(TableOpened(chosen.starting_chips, chosen.deals))
        yield from play(table, purse, chosen)
        winners = purse.leaders(table.seats)
        table.tell(TableClosed(winners, purse.totals))
        return Outcome(winners, {})

    return Show(name, title, script, settings, fewest_seats=1, most_seats=MOST_SEATS)
