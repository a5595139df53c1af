"""Roll, bank some dice, then roll the rest or stop."""

from collections import Counter
from dataclasses import dataclass

from rules.api import Choice, Event, Purse, Script, Seat, Table, ask_one
from rules.api.casino import PLAYER, Ending
from rules.shows.poker_dice.odds import risk
from rules.shows.poker_dice.scoring import DICE, FACES, Bank, Dice, banks, six_dice_hand
from rules.shows.poker_dice.settings import PokerDiceSettings

_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five"}


@dataclass(frozen=True)
class PokerDiceRolled(Event):
    seat: Seat
    dice: Dice
    scores: bool
    six_dice_hand: str | None


@dataclass(frozen=True)
class PokerDiceBanked(Event):
    seat: Seat
    bank: Bank


@dataclass(frozen=True)
class BankOffer:
    bank: Bank
    risk: int
    """The percent chance that the dice left would score nothing."""


@dataclass(frozen=True)
class PokerDiceBoard(Event):
    dice: Dice
    offers: tuple[BankOffer, ...]
    paytable: PokerDiceSettings


def roll_and_bank(table: Table, settings: PokerDiceSettings, purse: Purse) -> Script[Ending]:
    left = DICE
    while left:
        roll = tuple(table.chance.choice(f"roll of {left}/die {n + 1}", FACES) for n in range(left))
        found, hand = banks(settings, roll), six_dice_hand(roll)
        table.tell(PokerDiceRolled(PLAYER, roll, bool(found), hand))
        if not found:
            return "bust"
        if hand or left == 1:
            bank, rolls_on = found[0], False
        else:
            bank, rolls_on = yield from _decide(table, settings, roll, found)
        table.tell(PokerDiceBanked(PLAYER, bank))
        purse.pay(PLAYER, bank.cash, "dice")
        left = bank.left
        if left and not rolls_on:
            return "stopped"
    return "bonus"


def _decide(
    table: Table, settings: PokerDiceSettings, roll: Dice, found: list[Bank]
) -> Script[tuple[Bank, bool]]:
    """What to bank, and whether to roll on. Whoever stops takes the most that the roll offers."""
    moves = {f"bank {_named(found[0])} and stop": (found[0], False)}
    moves |= {f"bank {_named(bank)} and roll": (bank, True) for bank in found if bank.left}
    offers = tuple(BankOffer(bank, round(100 * risk(settings, bank.left))) for bank in found)
    choice = Choice(tuple(moves), numbers=tuple(range(1, len(moves) + 1)))
    with table.showing(lambda: [PokerDiceBoard(roll, offers, settings)]):
        return moves[(yield from ask_one(PLAYER, "bank", choice))]


def _named(bank: Bank) -> str:
    counts = Counter(bank.dice).items()
    return ", ".join(face if n == 1 else f"{_COUNTS[n]} {face}s" for face, n in counts)
