"""The asks for one of a few things, alone or as a run of like asks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from bot.reading.moves import cards, numbers
from bot.reading.moves.options import Options
from bot.reading.moves.part import DOUBT, Part, Settled, Unclear, versions
from bot.reading.moves.patterns import Fact, Terminal
from rules.engine.asks import Ask, Asks, CardChoice, Choice, Number, Picks, Quiz

_SIDES = {"left": 1, "l": 1, "right": 2, "r": 2}


class ChoicePart(Part):
    section = "choice"

    @property
    def terminals(self) -> dict[str, Terminal]:
        options = Options(self.ask.options, self.tokens)
        return {
            "option": options.named,
            "slip": options.mistyped,
            "numbered": self._numbered,
            "placed": self._placed,
        }

    def _numbered(self, at: int) -> Iterator[tuple[int, str]]:
        """Reads an option's number. One that is not on offer is kept as typed, to be refused."""
        by_number = dict(zip(self.ask.numbers, self.ask.options, strict=False))
        for end, number in numbers.whole(self.tokens, at) if by_number else ():
            yield end, by_number.get(number, str(number))

    def _placed(self, at: int) -> Iterator[tuple[int, str]]:
        options = self.ask.options
        by_place = dict(zip(self.ask.numbers or range(1, 11), options, strict=False))
        yield from (
            (end, by_place[n]) for end, n in numbers.ordinal(self.tokens, at) if n in by_place
        )
        if self.tokens[at].key == "last":
            yield at + 1, options[-1]
        if self.tokens[at].key == "middle" and len(options) % 2:
            yield at + 1, options[len(options) // 2]


class CardPart(Part):
    section = "card"

    @property
    def terminals(self) -> dict[str, Terminal]:
        return cards.terminals(self.tokens)

    def settle(self, facts: Sequence[Fact]) -> Settled:
        sides = [(s, v) if s != "card" else ("value", self._side_of(v)) for s, v in facts]
        try:
            return super().settle(sides)
        except Unclear:
            raise Unclear("which_card", self.name) from None

    def _side_of(self, named: cards.Named) -> int:
        sides = [side for side, card in enumerate(self.ask.cards, 1) if named.fits(card)]
        if not sides:
            raise Unclear("card_not_offered", self.name, cards=list(self.ask.cards))
        if len({self.ask.cards[side - 1] for side in sides}) > 1:
            raise Unclear("which_card", self.name)
        return sides[0]


class CardBesideAnswersPart(CardPart):
    """A card asked beside questions, where a number is a buzz and "Queen" may be an answer."""

    section = "card_beside_answers"
    also_hears = ("label", "line")

    def settle(self, facts: Sequence[Fact]) -> Settled:
        """Doubts a card named beside a later question, since it may be for a later pair."""
        own = [fact for fact in facts if fact[0] not in self.also_hears]
        at = next((n for n, fact in enumerate(facts) if fact[0] in ("card", "value")), 0)
        above = [fact for fact in facts[:at] if fact[0] in self.also_hears]
        under = next((number for slot, number in reversed(above) if slot == "label"), 1)
        is_among = under != 1 and (above[-1][0] == "label" or "label" in dict(facts[at:]))
        return super().settle([*own, *[(DOUBT, None)] * is_among])


class PreferencePart(Part):
    section = "preference"


def is_series(asks: Asks) -> bool:
    row = list(asks.values())
    alike = len(row) > 1 and len(set(map(type, row))) == 1
    return alike and all(_takes_one_value(ask, row[0]) for ask in row)


def indistinct(asks: Asks) -> list[str]:
    """The names of those asks that a reply could not tell apart. Questions have numbers."""
    kinds = Counter(ask.kind for ask in asks.values() if not isinstance(ask, Quiz))
    return [] if is_series(asks) else [name for name, ask in asks.items() if kinds[ask.kind] > 1]


def _takes_one_value(ask: Ask[Any], first: Ask[Any]) -> bool:
    if isinstance(ask, Choice) and isinstance(first, Choice):
        return ask.options == first.options
    if isinstance(ask, CardChoice):
        return not ask.cards
    return isinstance(ask, Number) or (isinstance(ask, Picks) and ask.count == 1)


class SeriesPart(Part):
    """A number in each row, or a suit for each deal. Each value must have its place."""

    section = "series"

    @property
    def terminals(self) -> dict[str, Terminal]:
        if isinstance(self.ask, Choice):
            return {"option": Options(self.ask.options, self.tokens).named}
        return {"option": self._side if isinstance(self.ask, CardChoice) else self._number}

    def _side(self, at: int) -> Iterator[tuple[int, int]]:
        if side := _SIDES.get(self.tokens[at].key):
            yield at + 1, side

    def _number(self, at: int) -> Iterator[tuple[int, int]]:
        return numbers.whole(self.tokens, at)

    def settle(self, facts: Sequence[Fact]) -> Settled:
        placed: dict[int, Any] = {}
        for stated in versions(facts):
            placed |= self._placed([fact for fact in stated if fact[0] != DOUBT])
        names, as_picks = list(self.asks), isinstance(self.ask, Picks)
        moves = {names[at]: (value,) if as_picks else value for at, value in placed.items()}
        return Settled(moves, set(moves) if (DOUBT, None) in facts else set())

    def _placed(self, facts: Sequence[Fact]) -> dict[int, Any]:
        count, said = len(self.asks), dict(facts)
        given = list(self._labelled(facts))
        places = self._places(given, swept="every" in said or "rest" in said)
        if len(set(places)) != len(given) or not all(0 <= at < count for at in places):
            raise self._doubt()
        placed = {at: value for at, (_, value) in zip(places, given, strict=True)}
        if "every" in said:
            return dict.fromkeys(range(count), said["every"]) | placed
        return dict.fromkeys(self._open(), said["rest"]) | placed if "rest" in said else placed

    def _labelled(self, facts: Sequence[Fact]) -> Iterator[tuple[int | None, Any]]:
        """Each value with its place, from 0. The grammar puts a label just before or after it."""
        if sum(slot in ("every", "rest") for slot, _ in facts) > 1:
            raise self._doubt()
        padded = [("", None), *facts, ("", None)]
        for before, (slot, value), after in zip(padded, padded[1:], padded[2:], strict=False):
            label = before[1] if before[0] == "label" else after[1] if after[0] == "for" else None
            if slot == "value":
                yield None if label is None else (len(self.asks) if label < 0 else label) - 1, value

    def _places(self, given: Sequence[tuple[int | None, Any]], swept: bool) -> list[int]:
        """The place of each value: by its label, the one range that holds it, or its order."""
        whole_row = len(given) == len(self.asks)
        in_turn: Sequence[int] = range(len(self.asks)) if swept or whole_row else self._open()
        if boards := self._boards():
            by_range = [next((at for at, b in enumerate(boards) if v in b), -1) for _, v in given]
            # In a whole row, a number that no range holds is refused for its own place.
            in_turn = in_turn if whole_row and -1 in by_range else by_range
        if all(at is not None for at, _ in given):
            return [at for at, _ in given if at is not None]
        if len(given) > len(in_turn) or (len(given) < len(in_turn) and not swept):
            raise self._doubt()
        return [turn if at is None else at for (at, _), turn in zip(given, in_turn, strict=False)]

    def _boards(self) -> list[range]:
        """Each ask's range of numbers, or nothing if the ranges overlap."""
        boards = [range(a.low, a.high + 1) for a in self.asks.values() if isinstance(a, Picks)]
        return boards if all(one.stop <= other.start for one, other in pairwise(boards)) else []

    def _open(self) -> list[int]:
        held: Mapping[str, Any] = self.message.held
        return [at for at, name in enumerate(self.asks) if name not in held]

    def _doubt(self) -> Unclear:
        return Unclear("which_place", count=len(self.asks))
