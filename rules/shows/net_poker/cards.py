"""Net Poker's short decks, and what its rounds need to know of a card."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.api.cards import FULL_DECK, JOKER, Card, Cards, rank, suit, value

NINE_TO_ACE = tuple(card for card in FULL_DECK if value(card) >= 9)
WITH_JOKERS = (*NINE_TO_ACE, JOKER, JOKER)
DEUCES = tuple(card for card in FULL_DECK if rank(card) == "2")


def is_face(card: Card) -> bool:
    return card != JOKER and rank(card) in ("J", "Q", "K")


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """Removes one copy for each card taken, since a deck may hold two alike."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def better_card(cards: Sequence[Card], held: Sequence[Card]) -> Card:
    """For an unfinished hand: a joker, else by ranks matched, by rank, and by suits matched."""
    plain = [card for card in held if card != JOKER]
    values, suits = Counter(map(value, plain)), Counter(map(suit, plain))
    if JOKER in cards:
        return JOKER
    return max(cards, key=lambda card: (values[value(card)], value(card), suits[suit(card)]))
