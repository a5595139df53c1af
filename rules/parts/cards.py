"""Playing cards, written as rank then suit: "KH", "10S", "2D". A joker is "JOKER"."""

Card = str
Cards = tuple[Card, ...]

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("S", "H", "C", "D")
COLORS = {"H": "red", "D": "red", "S": "black", "C": "black"}
JOKER = "JOKER"
RANK_VALUES = {rank: value for value, rank in enumerate(RANKS, 2)}
"""Aces are high: 2 to 14."""
FULL_DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
"""The order is part of the rules: a shuffle starts from it."""


def rank(card: Card) -> str:
    return card[:-1]


def suit(card: Card) -> str:
    return card[-1]


def color(card: Card) -> str:
    return COLORS[suit(card)]


def value(card: Card) -> int:
    return RANK_VALUES[rank(card)]
