"""Deals of High Survivor, with a jackpot that carries over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.asks import Choice
from rules.engine.events import Event, Seat
from rules.engine.script import Script, ask_each
from rules.engine.show import Amount, Positive, Settings
from rules.engine.table import Table
from rules.parts.cards import FULL_DECK, Card, suit, value
from rules.parts.purse import Purse
from rules.parts.wagers import SatOut

_SUITS = {"spades": "S", "hearts": "H", "clubs": "C", "diamonds": "D"}
SKIP = "skip"
Percent = Annotated[Amount, Field(le=100)]
Decision = Literal["won", "dealer_won", "dealer_high", "tie", "no_survivor", "no_players"]


class SurvivorRules(Settings):
    ante: Positive = 50
    tax_percent: Percent = 5
    lone_dealer_tax_percent: Percent = 10


@dataclass(frozen=True)
class SuitCall:
    """A suit, and the card that was dealt to it."""

    suit: str
    card: Card
    survived: bool


@dataclass(frozen=True)
class SurvivorTable(Event):
    """For the board."""

    number: int
    deals: int
    jackpot: int
    ante: int
    tax_percent: int
    lone_dealer_tax_percent: int
    alone: bool
    """Only one player can be in this deal."""


@dataclass(frozen=True)
class SurvivorSkipped(Event):
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class SurvivorDealt(Event):
    calls: dict[Seat, SuitCall]
    dealer: SuitCall


@dataclass(frozen=True)
class SurvivorDealerAnted(Event):
    """Against one player, a dealer who misses puts the house's ante in the jackpot."""

    ante: int


@dataclass(frozen=True)
class SurvivorTaxed(Event):
    tax: int
    percent: int
    jackpot: int
    """Before the tax."""


@dataclass(frozen=True)
class SurvivorDecided(Event):
    """The jackpot goes to `seat` if "won", to the house if "dealer_won", and otherwise stays."""

    headline = True
    number: int
    verdict: Decision
    jackpot: int
    seat: Seat | None = None


@dataclass(frozen=True)
class SurvivorJackpotLeft(Event):
    """After the last deal, it goes to the house."""

    headline = True
    jackpot: int


def high_survivor(
    table: Table,
    purse: Purse,
    seats: Sequence[Seat],
    rules: SurvivorRules,
    deals: int,
    label: str,
    may_skip: bool = False,
) -> Script[None]:
    """With `may_skip`, a player may stay out of any deal, and does so by default."""
    game = _Game(table, purse, rules)
    choice = Choice((SKIP, *_SUITS) if may_skip else tuple(_SUITS))
    for number in range(1, deals + 1):
        suits = yield from game.take_suits(seats, choice, number, deals)
        if suits:
            game.play(suits, number, f"{label}/{number}")
        else:
            table.tell(SurvivorDecided(number, "no_players", game.jackpot))
    if game.jackpot:
        table.tell(SurvivorJackpotLeft(game.jackpot))


class _Game:
    def __init__(self, table: Table, purse: Purse, rules: SurvivorRules) -> None:
        self._table = table
        self._purse = purse
        self._rules = rules
        self.jackpot = 0

    def take_suits(
        self, seats: Sequence[Seat], choice: Choice, number: int, deals: int
    ) -> Script[dict[Seat, str]]:
        rules = self._rules
        able = [seat for seat in seats if self._purse[seat] >= rules.ante]
        for seat in seats:
            if seat not in able:
                self._table.tell(SatOut(seat))
        taxes = rules.tax_percent, rules.lone_dealer_tax_percent
        board = SurvivorTable(number, deals, self.jackpot, rules.ante, *taxes, len(able) == 1)
        with self._table.showing(lambda: [board]):
            # A suit is a blind call. Whether to skip is not: it turns on the jackpot.
            later = [] if SKIP in choice.options else able * (deals - number)
            ahead = [(seat, "survivor_suit", choice) for seat in later]
            chosen = yield from ask_each(able, "survivor_suit", choice, ahead)
        if skipped := tuple(seat for seat in chosen if chosen[seat] == SKIP):
            self._table.tell(SurvivorSkipped(skipped))
        return {seat: chosen[seat] for seat in chosen if seat not in skipped}

    def play(self, suits: Mapping[Seat, str], number: int, label: str) -> None:
        calls, dealer = self._deal(suits, label)
        head_to_head = len(calls) == 1
        survivors = {seat: value(call.card) for seat, call in calls.items() if call.survived}
        for seat in calls:
            if seat not in survivors:
                self._purse.pay(seat, -self._rules.ante, "survivor_ante")
                self.jackpot += self._rules.ante
        if head_to_head and not dealer.survived:
            self._table.tell(SurvivorDealerAnted(self._rules.ante))
            self.jackpot += self._rules.ante
        if dealer.survived and not head_to_head:
            self._take_tax(dealer_alone=not survivors)
        self._award(number, *_judge(survivors, dealer, head_to_head))

    def _deal(self, suits: Mapping[Seat, str], label: str) -> tuple[dict[Seat, SuitCall], SuitCall]:
        deck = self._table.chance.deck(f"{label}/deck", FULL_DECK)

        def deal_to(called: str) -> SuitCall:
            (card,) = deck.draw(1)
            return SuitCall(called, card, suit(card) == _SUITS[called])

        calls = {seat: deal_to(called) for seat, called in suits.items()}
        dealer = deal_to(self._table.chance.choice(f"{label}/dealer's suit", tuple(_SUITS)))
        self._table.tell(SurvivorDealt(calls, dealer))
        return calls, dealer

    def _take_tax(self, dealer_alone: bool) -> None:
        percent = self._rules.lone_dealer_tax_percent if dealer_alone else self._rules.tax_percent
        if tax := self.jackpot * percent // 100:
            self._table.tell(SurvivorTaxed(tax, percent, self.jackpot))
            self.jackpot -= tax

    def _award(self, number: int, verdict: Decision, winner: Seat | None) -> None:
        self._table.tell(SurvivorDecided(number, verdict, self.jackpot, winner))
        if winner and self.jackpot:
            self._purse.pay(winner, self.jackpot, "survivor_jackpot")
        if verdict in ("won", "dealer_won"):
            self.jackpot = 0


def _judge(
    survivors: Mapping[Seat, int], dealer: SuitCall, head_to_head: bool
) -> tuple[Decision, Seat | None]:
    """`survivors` holds the rank of each surviving player's card."""
    best = max(survivors.values(), default=0)
    if dealer.survived and value(dealer.card) >= best:
        if head_to_head:
            return "dealer_won", None
        return ("tie" if value(dealer.card) == best else "dealer_high"), None
    highest = [seat for seat in survivors if survivors[seat] == best]
    if len(highest) == 1:
        return "won", highest[0]
    return ("tie" if highest else "no_survivor"), None
