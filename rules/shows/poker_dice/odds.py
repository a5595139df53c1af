"""Exact figures for one roll of each number of dice."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from rules.api.betting import Figure, average
from rules.shows.poker_dice.scoring import DICE, FACES, Bank, Dice, banks
from rules.shows.poker_dice.settings import PokerDiceSettings


def odds(settings: PokerDiceSettings) -> Iterator[Figure]:
    """The mean is of the richest bank, without the bonus."""
    for dice in range(DICE, 0, -1):
        game, rolls = "1 die" if dice == 1 else f"{dice} dice", _every_roll(settings, dice)
        clears = average(rolls, lambda found: any(not bank.left for bank in found))
        mean = average(rolls, lambda found: found[0].cash if found else 0)
        yield Figure(game, "nothing scores", risk(settings, dice), "chance")
        yield Figure(game, "every die scores", clears, "chance")
        yield Figure(game, "one roll", mean, "mean")


@lru_cache
def risk(settings: PokerDiceSettings, dice: int) -> Fraction:
    """The chance that a roll of this many dice scores nothing."""
    return average(_every_roll(settings, dice), lambda found: not found)


def _every_roll(settings: PokerDiceSettings, dice: int) -> list[tuple[list[Bank], int]]:
    rolls = combinations_with_replacement(FACES, dice)
    return [(banks(settings, roll), _orders(roll)) for roll in rolls]


def _orders(roll: Dice) -> int:
    return factorial(len(roll)) // prod(map(factorial, Counter(roll).values()))
