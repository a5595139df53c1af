"""Top-Up Blackjack as a show of its own."""

from dataclasses import dataclass
from typing import Self

from pydantic import model_validator

from rules.api import Event, Positive, Purse, Script, Table
from rules.api.betting import Limits
from rules.api.casino import TableSettings, TopUpRules, table_show, top_up_deal


class TopUpSettings(TopUpRules, TableSettings):
    smallest_bet: Positive = 10
    largest_bet: Positive = 200
    bet_step: Positive = 10

    @model_validator(mode="after")
    def _wagers_can_be_placed(self) -> Self:
        if self.bet_step % 2:
            raise ValueError("bet_step must be even, so that half of a wager is whole")
        if self.smallest_bet % self.bet_step or self.largest_bet % self.bet_step:
            raise ValueError("smallest_bet and largest_bet must be multiples of bet_step")
        if self.smallest_bet > self.largest_bet:
            raise ValueError("smallest_bet must not be more than largest_bet")
        self.check_can_stake(self.smallest_bet * 3 // 2)
        return self


@dataclass(frozen=True)
class DealInPlay(Event):
    """For the board."""

    number: int
    deals: int


def play_deals(table: Table, purse: Purse, settings: TopUpSettings) -> Script[None]:
    for number in range(1, settings.deals + 1):
        yield from _play_deal(table, purse, settings, number)
        if number < settings.deals:
            purse.tally("deal", number)


def _play_deal(table: Table, purse: Purse, settings: TopUpSettings, number: int) -> Script[None]:
    limits = Limits(settings.smallest_bet, settings.largest_bet, settings.bet_step)
    with table.showing(lambda: [DealInPlay(number, settings.deals)]):
        yield from top_up_deal(table, purse, table.seats, limits, settings, f"deal {number}")


TOP_UP_BLACKJACK = table_show("top-up-blackjack", "Top-Up Blackjack", TopUpSettings, play_deals)
