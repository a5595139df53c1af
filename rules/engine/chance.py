"""An episode's shuffles and numbers, derived from its key. See docs/playing/fairness.md."""

import hashlib
import hmac
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from typing import Generic, Literal, TypeVar

T = TypeVar("T")
_WORD_BYTES = 8
_WORDS = 2 ** (8 * _WORD_BYTES)


def commitment(secret: str, terms: str = "") -> str:
    """What is published when an episode opens: the SHA-256 of the secret's 32 bytes and the terms.

    The secret's length is fixed, so no other secret passes for it with the terms left off.
    """
    return hashlib.sha256(bytes.fromhex(secret) + terms.encode()).hexdigest()


def episode_key(secret: str, entries: Sequence[int | float | str]) -> bytes:
    """Mixes in the qualifying entries, so that the secret alone does not settle the deals."""
    plain = (f"{Decimal(str(entry or 0)).normalize():f}" for entry in entries)
    return hmac.digest(bytes.fromhex(secret), ",".join(plain).encode(), "sha256")


@dataclass(frozen=True)
class Draw:
    """What one label drew, kept so that `buzzpost verify` can list it."""

    kind: Literal["number", "choice", "shuffle"]
    among: Sequence[object]
    result: object


class Chance:
    """Each draw has a label of its own, so that one draw never shifts another."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._used: set[str] = set()
        self._redrawn: dict[str, int] = {}
        self.take = 1
        self.draws: dict[str, Draw] = {}
        """By take and label, as in "1/round 2/deck"."""
        self.untold: dict[str, Callable[[], None]] = {}
        """By label, how to draw again what has been drawn and that nobody has seen yet."""

    def begin_take(self, take: int, key: bytes) -> None:
        self.take, self._key = take, key

    def redraw_the_untold(self) -> None:
        """After a restore, since the play that was lost may have told it."""
        for redraw in self.untold.values():
            redraw()

    def untold_number(self, label: str, low: int, high: int) -> int:
        """One that is kept secret through a step. Pass it through `reveal` before any use."""

        def redraw() -> None:
            self._redrawn[label] = self.number(label, low, high)

        self.untold[label] = redraw
        return self.number(label, low, high)

    def reveal(self, label: str, number: int) -> int:
        self.untold.pop(label, None)
        return self._redrawn.get(label, number)

    def number(self, label: str, low: int, high: int) -> int:
        number = low + _below(high - low + 1, self._words(label))
        self.note(label, Draw("number", (low, high), number))
        return number

    def choice(self, label: str, items: Sequence[T]) -> T:
        item = items[self.number(label, 0, len(items) - 1)]
        self.note(label, Draw("choice", tuple(items), item))
        return item

    def shuffled(self, label: str, items: Sequence[T]) -> list[T]:
        """Fisher-Yates, from the last place down."""
        words, row = self._words(label), list(items)
        for last in range(len(row) - 1, 0, -1):
            other = _below(last + 1, words)
            row[last], row[other] = row[other], row[last]
        self.note(label, Draw("shuffle", tuple(items), tuple(row)))
        return row

    def deck(self, label: str, cards: Sequence[T]) -> "Deck[T]":
        return Deck(self, label, cards)

    def note(self, label: str, draw: Draw) -> None:
        """A later note replaces an earlier one, to give the cards that its numbers stood for."""
        self.draws[f"{self.take}/{label}"] = draw

    def _words(self, label: str) -> Iterator[int]:
        name = f"{self.take}/{label}"
        if name in self._used:
            raise ValueError(f"the chance label {label!r} was used twice")
        self._used.add(name)
        blocks = (hmac.digest(self._key, f"{name}/{n}".encode(), "sha256") for n in count())
        return (int.from_bytes(block[:_WORD_BYTES]) for block in blocks)


def _below(bound: int, words: Iterator[int]) -> int:
    """Uniform in [0, bound): words from the uneven top of the range are skipped."""
    limit = _WORDS - _WORDS % bound
    return next(word for word in words if word < limit) % bound


class Deck(Generic[T]):
    """A deck or board: a row of face-down places, numbered from 0.

    A place gets its card only when turned, from the current take's shuffle of the unseen
    cards. So turn a place no sooner than the game shows or uses it.
    """

    def __init__(self, chance: Chance, label: str, cards: Sequence[T]) -> None:
        self._chance = chance
        self._label = label
        self._cards = tuple(cards)
        self._row = list(range(len(cards)))
        self._turned: dict[int, int] = {}  # place to index in _cards
        self._hidden: dict[int, int] = {}
        self._shuffled_in_take = 0

    def __len__(self) -> int:
        """Places not yet dealt."""
        return len(self._row)

    def cut(self, depth: int) -> None:
        self._row = self._row[depth:] + self._row[:depth]

    def deal(self, count: int) -> tuple[int, ...]:
        """Take places off the top, still face down."""
        if count > len(self._row):
            raise ValueError(f"the deck {self._label!r} has fewer than {count} cards left")
        dealt, self._row = self._row[:count], self._row[count:]
        return tuple(dealt)

    def turn(self, place: int) -> T:
        self._chance.untold.pop(f"{self._label}/place {place}", None)
        if place not in self._turned:
            if self._shuffled_in_take != self._chance.take:
                self._shuffle_unseen()
            self._turned[place] = self._hidden.pop(place)
        return self._cards[self._turned[place]]

    def peek(self, place: int, test: Callable[[T], bool]) -> bool:
        """Tell one thing about a card that stays face down."""
        verdict, label = test(self.turn(place)), f"{self._label}/place {place}"

        def redraw() -> None:
            seen = {index for other, index in self._turned.items() if other != place}
            alike = [i for i, c in enumerate(self._cards) if i not in seen and test(c) == verdict]
            self._turned[place] = index = self._chance.choice(label, alike)
            among = [self._cards[i] for i in alike]
            self._chance.note(label, Draw("choice", among, self._cards[index]))

        self._chance.untold[label] = redraw
        return verdict

    def draw(self, count: int) -> tuple[T, ...]:
        """Deal face up."""
        return tuple(self.turn(place) for place in self.deal(count))

    def _shuffle_unseen(self) -> None:
        everything, seen = range(len(self._cards)), set(self._turned.values())
        unseen = self._chance.shuffled(self._label, [i for i in everything if i not in seen])
        before, after = ([self._cards[i] for i in order] for order in (sorted(unseen), unseen))
        self._chance.note(self._label, Draw("shuffle", before, after))
        places = (place for place in everything if place not in self._turned)
        self._hidden = dict(zip(places, unseen, strict=True))
        self._shuffled_in_take = self._chance.take
