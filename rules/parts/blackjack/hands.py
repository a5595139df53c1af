"""Counting a hand, the moves open to it, and how it fares against the dealer's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from rules.parts.cards import Card, rank, value

TARGET, DEALER_STANDS, CHARLIE = 21, 17, 5
LOWEST_THAT_CAN_BUST = 12
Result = Literal["blackjack", "charlie", "win", "push", "lose", "bust"]


@dataclass(frozen=True)
class Variant:
    peeks: bool
    """The dealer checks the hole card under an ace or a ten, and a blackjack ends the deal."""
    blackjack_against_blackjack: Result
    twenty_one: Literal["wins", "stands", "plays_on"]
    """With "plays_on", only a hard 21 stands by itself."""
    charlie: bool = False
    """Five cards that have not bust win at once."""
    takes_safe_charlie: bool = False
    """Four cards that cannot bust take the fifth unasked."""
    hole_card_first: bool = False
    bust_leaves_hole_down: bool = False
    """The hole card is never turned if every hand has bust."""
    dealer_hits_soft_17: bool = False
    dealer_stops_at_five: bool = False
    dealer_always_draws: bool = False
    """Even when every hand is already settled."""
    doubles: bool = False
    double_after_split: bool = False
    most_hands: int = 1
    split_by_rank: bool = False


@dataclass
class BlackjackHand:
    cards: list[Card]
    split: bool = False
    doubled: bool = False
    done: bool = False
    result: Result | None = None

    @property
    def is_blackjack(self) -> bool:
        return not self.split and is_two_card_21(self.cards)


@cache
def points(card: Card) -> int:
    """With an ace as 1."""
    return 1 if rank(card) == "A" else min(value(card), 10)


def is_soft(cards: Sequence[Card]) -> bool:
    return total(cards) > sum(map(points, cards))


def total(cards: Sequence[Card]) -> int:
    """With one ace as 11, if it fits."""
    held = list(map(points, cards))
    hard = sum(held)
    return hard + 10 if 1 in held and hard + 10 <= TARGET else hard


def is_two_card_21(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and total(cards) == TARGET


def most_points_dealt(hands: int) -> int:
    """The most `points` that a deal can use: each hand draws a ten on the last total it may."""
    return hands * (TARGET - 1 + 10) + DEALER_STANDS - 1 + 10


def options(
    variant: Variant, hand: BlackjackHand, hands_held: int, can_raise: bool
) -> tuple[str, ...]:
    """With one option it is played unasked, and with none it is over."""
    cards, count = hand.cards, total(hand.cards)
    split_ace = hand.split and points(cards[0]) == 1
    if hand.done or hand.doubled or split_ace or hand.is_blackjack or instant_result(variant, hand):
        return ()
    if variant.takes_safe_charlie and len(cards) == CHARLIE - 1 and _cannot_bust(cards):
        return ("hit",)
    if count == TARGET and not (variant.twenty_one == "plays_on" and is_soft(cards)):
        return ("stand",)
    found = ["hit", "stand"]
    if can_raise and len(cards) == 2:
        if variant.doubles and (variant.double_after_split or not hand.split):
            found.append("double")
        measure = rank if variant.split_by_rank else points
        if hands_held < variant.most_hands and measure(cards[0]) == measure(cards[1]):
            found.append("split")
    return tuple(found)


def safe_move(hand: BlackjackHand) -> str:
    return "hit" if total(hand.cards) < LOWEST_THAT_CAN_BUST else "stand"


def _cannot_bust(cards: Sequence[Card]) -> bool:
    return sum(map(points, cards)) < LOWEST_THAT_CAN_BUST


def instant_result(variant: Variant, hand: BlackjackHand) -> Result | None:
    """A result that no dealer's hand can change."""
    count = total(hand.cards)
    if count > TARGET:
        return "bust"
    if variant.charlie and len(hand.cards) >= CHARLIE:
        return "charlie"
    if variant.twenty_one == "wins" and count == TARGET and not hand.is_blackjack:
        return "win"
    return None


def dealer_draws(variant: Variant, cards: Sequence[Card]) -> bool:
    if variant.dealer_stops_at_five and len(cards) >= CHARLIE:
        return False
    count = total(cards)
    soft_17 = count == DEALER_STANDS and is_soft(cards)
    return count < DEALER_STANDS or (soft_17 and variant.dealer_hits_soft_17)


def result_against(variant: Variant, hand: BlackjackHand, dealer: Sequence[Card]) -> Result:
    """An unpeeked dealer's blackjack counts as any other 21."""
    if instant := instant_result(variant, hand):
        return instant
    if hand.is_blackjack:
        return variant.blackjack_against_blackjack if is_two_card_21(dealer) else "blackjack"
    ours, theirs = total(hand.cards), total(dealer)
    if theirs > TARGET or ours > theirs:
        return "win"
    return "push" if ours == theirs else "lose"
