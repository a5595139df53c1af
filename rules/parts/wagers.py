"""Betting limits, and taking everyone's bet at once and in secret."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.asks import Asks, Bet, Wager
from rules.engine.events import Event, Seat
from rules.engine.script import Replies, Script, ask
from rules.engine.table import Table
from rules.parts.purse import Purse


@dataclass(frozen=True)
class Limits:
    least: int
    most: int | None
    """None is no limit: all in is then legal, even off the step or below `least`."""
    step: int

    def wager(self, balance: int, on: tuple[str, ...] = ()) -> Wager | None:
        """What a player with this much may bet. None if they must sit out."""
        if self.most is None:
            return Wager(min(self.least, balance), balance, self.step, on) if balance else None
        high = min(self.most, balance) // self.step * self.step
        return Wager(self.least, high, self.step, on) if high >= self.least else None


@dataclass(frozen=True)
class SatOut(Event):
    """The player cannot cover the smallest bet."""

    seat: Seat


@dataclass(frozen=True)
class BetsPlaced(Event):
    bets: dict[Seat, Bet]


def offer_wagers(
    table: Table, funds: Mapping[Seat, int], limits: Limits, on: tuple[str, ...] = ()
) -> dict[Seat, Wager]:
    """The wager of each seat that can afford one. The others are told that they sit out."""
    offers = {seat: limits.wager(balance, on) for seat, balance in funds.items()}
    for seat, offer in offers.items():
        if offer is None:
            table.tell(SatOut(seat))
    return {seat: offer for seat, offer in offers.items() if offer}


def collect_bets(
    table: Table, name: str, offers: Mapping[Seat, Wager], beside: Asks | None = None
) -> Script[tuple[dict[Seat, Bet], Replies]]:
    """`beside` is what else each bettor sends with their wager."""
    replies = yield from ask({seat: {**(beside or {}), name: offers[seat]} for seat in offers})
    bets: dict[Seat, Bet] = {seat: replies.move(seat, name) for seat in offers}
    if bets:
        table.tell(BetsPlaced(bets))
    return bets, replies


def take_stakes(
    table: Table, name: str, purse: Purse, seats: Iterable[Seat], limits: Limits
) -> Script[dict[Seat, int]]:
    """The plain case: an amount from each player, with nothing to choose between."""
    offers = offer_wagers(table, {seat: purse[seat] for seat in seats}, limits)
    bets, _ = yield from collect_bets(table, name, offers)
    return {seat: bet.stake for seat, bet in bets.items()}
