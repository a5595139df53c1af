"""Cards among the tokens: "9S", "the nine of spades", "kings", "the heart"."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.reading.moves.numbers import WORDS, small
from bot.reading.moves.patterns import Terminal
from bot.reading.moves.tokens import END, Lexeme, is_glued

_FACES = {"jack": "J", "knave": "J", "queen": "Q", "king": "K", "ace": "A", "deuce": "2"}
_FACES |= {"joker": "JOKER"}
_PLURALS = {f"{word}s": rank for word, rank in _FACES.items()}
_PLURALS |= {"sixes" if n == 6 else f"{w}s": str(n) for w, n in WORDS.items() if 2 <= n <= 10}
_SUITS = {"spade": "S", "heart": "H", "club": "C", "diamond": "D"}


class Named(NamedTuple):
    """A card as a player named it, perhaps by only its rank or suit."""

    rank: str = ""
    suit: str = ""
    plural: bool = False

    def fits(self, card: str) -> bool:
        rank, suit, _ = in_full(card)
        return self.rank in ("", rank) and self.suit in ("", suit)


Found = Iterator[tuple[int, Named]]


def in_full(card: str) -> Named:
    return Named(card) if card == "JOKER" else Named(card[:-1], card[-1])


def terminals(tokens: Sequence[Lexeme]) -> dict[str, Terminal]:
    readers = {"one_card": _one_card, "rank": _rank, "suit": _suit, "ranks": _ranks}
    readers |= {"suits": _suits, "face_in_words": _face_in_words}
    return {name: partial(read, tokens) for name, read in readers.items()}


def _one_card(tokens: Sequence[Lexeme], at: int) -> Found:
    key = tokens[at].key.upper()
    if len(key) == 2 and key[0] in "JQKAT" and key[1] in "SHCD":
        yield at + 1, Named(key[0].replace("T", "10"), key[1])
    for end, rank in _any_rank(tokens, at):
        letter = tokens[end].key.upper()
        if letter in _SUITS.values():
            yield end + 1, Named(rank, letter)
        for last, suit in _suit(tokens, end + (tokens[end].key == "of")):
            yield last, Named(rank, suit.suit)
    for end, suit in _suit(tokens, at):
        if not suit.plural or is_glued(tokens, end):  # "spade ace", or "♠A"
            yield from ((last, Named(rank, suit.suit)) for last, rank in _any_rank(tokens, end))


def _any_rank(tokens: Sequence[Lexeme], at: int) -> Iterator[tuple[int, str]]:
    key = tokens[at].key
    if key in _FACES or key in ("j", "q", "k", "a"):
        yield at + 1, _FACES.get(key, key.upper())
    yield from ((end, str(n)) for end, n in small(tokens, at) if 2 <= n <= 10)


def _rank(tokens: Sequence[Lexeme], at: int) -> Found:
    """Reads a rank with no suit after it."""
    runs_on = tokens[at].key != END and is_glued(tokens, at + 1)
    if tokens[at].text != "a" and not runs_on and not any(_one_card(tokens, at)):
        yield from ((end, Named(rank)) for end, rank in _any_rank(tokens, at))


def _ranks(tokens: Sequence[Lexeme], at: int) -> Found:
    """Reads a plural rank. "10s" and "Ks" may be spades too, and the hand decides."""
    if rank := _PLURALS.get(tokens[at].key):
        yield at + 1, Named(rank, plural=True)
    for end, card in _one_card(tokens, at):
        if card.suit == "S" and tokens[end - 1].text[-1] == "s" and len(tokens[end - 1].key) < 3:
            yield end, Named(card.rank, plural=True)


def _suit(tokens: Sequence[Lexeme], at: int) -> Found:
    key = tokens[at].key
    if suit := _SUITS.get(key.removesuffix("s")):
        yield at + 1, Named(suit=suit, plural=key.endswith("s"))


def _suits(tokens: Sequence[Lexeme], at: int) -> Found:
    return (found for found in _suit(tokens, at) if found[1].plural)


def _face_in_words(tokens: Sequence[Lexeme], at: int) -> Found:
    return _rank(tokens, at) if tokens[at].key in _FACES else _suit(tokens, at)
