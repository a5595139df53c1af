"""The winner rolls two dice for cash, until they stop, reach the target or roll the spade."""

from dataclasses import dataclass
from itertools import count
from typing import Literal

from rules.api import Choice, Event, Script, Seat, Table, ask_one
from rules.shows.dealers_choice.settings import BonusDiceRules

SPADE = None
Side = int | None
Ending = Literal["spade", "stopped", "prize"]


@dataclass(frozen=True)
class BonusDiceOpened(Event):
    seat: Seat


@dataclass(frozen=True)
class BonusDiceRolled(Event):
    seat: Seat
    sides: tuple[Side, ...]
    bank: int


@dataclass(frozen=True)
class BonusDiceBoard(Event):
    bank: int
    rules: BonusDiceRules


@dataclass(frozen=True)
class BonusDiceEnded(Event):
    headline = True
    seat: Seat
    ending: Ending
    bank: int
    prize: str


def dice(rules: BonusDiceRules) -> tuple[tuple[Side, ...], ...]:
    return rules.first_die, (*rules.second_die, SPADE)


def after_roll(bank: int, sides: tuple[Side, ...]) -> int:
    return 0 if SPADE in sides else bank + sum(side for side in sides if side)


def bonus_dice(table: Table, rules: BonusDiceRules, seat: Seat) -> Script[int]:
    """Returns the cash banked. The first roll risks nothing, so it is made unasked."""
    bank, rolls = 0, count(1)
    table.tell(BonusDiceOpened(seat))
    table.board = lambda: [BonusDiceBoard(bank, rules)]
    while True:
        label = f"bonus dice/roll {next(rolls)}"
        sides = tuple(
            table.chance.choice(f"{label}/die {n}", die) for n, die in enumerate(dice(rules), 1)
        )
        bank = after_roll(bank, sides)
        table.tell(BonusDiceRolled(seat, sides, bank))
        if not 0 < bank < rules.target:
            break
        if (yield from ask_one(seat, "bonus_dice", Choice(("stop", "roll")))) == "stop":
            break
    table.board = tuple
    table.tell(BonusDiceEnded(seat, _ending(rules, bank), bank, rules.prize))
    return bank


def _ending(rules: BonusDiceRules, bank: int) -> Ending:
    return "prize" if bank >= rules.target else "stopped" if bank else "spade"
