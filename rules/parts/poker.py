"""Five-card poker hands, from any deck and with any wild cards.

A wild card stands for any card, even one already held. Suits never break a tie.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import TypeVar

from rules.parts.cards import JOKER, RANK_VALUES, Card, suit, value

T = TypeVar("T")
HAND_SIZE = 5
ACE = RANK_VALUES["A"]


class PokerCategory(StrEnum):
    """Worst first."""

    HIGH_CARD = auto()
    ONE_PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()
    ROYAL_FLUSH = auto()
    FIVE_OF_A_KIND = auto()


_ORDER = {category: place for place, category in enumerate(PokerCategory)}
_SETS: dict[tuple[int, ...], PokerCategory] = {
    (1, 1, 1, 1, 1): PokerCategory.HIGH_CARD,
    (2, 1, 1, 1): PokerCategory.ONE_PAIR,
    (2, 2, 1): PokerCategory.TWO_PAIR,
    (3, 1, 1): PokerCategory.THREE_OF_A_KIND,
    (3, 2): PokerCategory.FULL_HOUSE,
    (4, 1): PokerCategory.FOUR_OF_A_KIND,
    (5,): PokerCategory.FIVE_OF_A_KIND,
}
_STRAIGHTS = {top: set(range(top - 4, top + 1)) for top in range(ACE, 5, -1)} | {
    5: {ACE, 2, 3, 4, 5}
}
"""By top card, best first."""


@dataclass(frozen=True)
class PokerHand:
    category: PokerCategory
    ranks: tuple[int, ...]
    """The card values that break a tie within the category, weightiest first."""
    natural: bool
    """It holds no wild card. That earns bonuses, but never breaks a tie."""

    @property
    def strength(self) -> tuple[int, ...]:
        return (_ORDER[self.category], *self.ranks)

    @property
    def is_natural_royal(self) -> bool:
        return self.natural and self.category is PokerCategory.ROYAL_FLUSH


def best_hand(cards: Sequence[Card], wild: Collection[Card] = (JOKER,)) -> PokerHand:
    if len(cards) != HAND_SIZE:
        raise ValueError(f"a poker hand has {HAND_SIZE} cards, not {len(cards)}")
    plain = [card for card in cards if card not in wild]
    values = tuple(sorted(map(value, plain), reverse=True))
    return _best(values, suited=len(set(map(suit, plain))) <= 1)


def best_of(hands: Mapping[T, PokerHand]) -> T | None:
    """Whose hand wins; None if the best are equal."""
    top = max(hand.strength for hand in hands.values())
    holders = [holder for holder, hand in hands.items() if hand.strength == top]
    return holders[0] if len(holders) == 1 else None


@cache
def _best(values: tuple[int, ...], suited: bool) -> PokerHand:
    natural = len(values) == HAND_SIZE
    hands = (PokerHand(category, ranks, natural) for category, ranks in _readings(values, suited))
    return max(hands, key=lambda hand: hand.strength)


def _readings(
    values: tuple[int, ...], suited: bool
) -> Iterator[tuple[PokerCategory, tuple[int, ...]]]:
    """What the plain cards' values can be made into. The cards missing from five are wild."""
    wilds = HAND_SIZE - len(values)
    yield _matched(values, wilds)
    if suited:
        yield PokerCategory.FLUSH, (ACE,) * wilds + values
    if top := _top_of_straight(values):
        yield PokerCategory.STRAIGHT, (top,)
        if suited:
            yield PokerCategory.ROYAL_FLUSH if top == ACE else PokerCategory.STRAIGHT_FLUSH, (top,)


def _matched(values: tuple[int, ...], wilds: int) -> tuple[PokerCategory, tuple[int, ...]]:
    """Wild cards do most good in the largest set. The values come highest first."""
    sets = Counter(values).most_common() or [(ACE, 0)]
    ranks, (largest, *others) = zip(*sets, strict=True)
    return _SETS[largest + wilds, *others], ranks


def _top_of_straight(values: tuple[int, ...]) -> int | None:
    if len(set(values)) < len(values):
        return None
    return next((top for top, run in _STRAIGHTS.items() if run.issuperset(values)), None)
