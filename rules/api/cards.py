"""Playing cards, poker hands, and what a player can be asked about them."""

from rules.engine.asks import CardChoice, CardPreference, Cut, Exchange
from rules.parts.cards import FULL_DECK, JOKER, RANK_VALUES, Card, Cards, color, rank, suit, value
from rules.parts.poker import HAND_SIZE, PokerCategory, PokerHand, best_hand, best_of

__all__ = [
    "FULL_DECK", "HAND_SIZE", "JOKER", "RANK_VALUES", "Card", "CardChoice", "CardPreference",
    "Cards", "Cut", "Exchange", "PokerCategory", "PokerHand", "best_hand", "best_of", "color",
    "rank", "suit", "value",
]  # fmt: skip
