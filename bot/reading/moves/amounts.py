"""The asks that take numbers: a guess, a whole number, a cut, picks and a wager."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.reading.moves import numbers
from bot.reading.moves.options import Options, stem
from bot.reading.moves.part import TORN, Part, Settled, Unclear, versions
from bot.reading.moves.patterns import Fact, Terminal, is_common
from bot.reading.moves.tokens import Lexeme, tokenize
from rules.engine.asks import Bet, Guess, Quiz

_LARGEST_PICK = 99
"""Beside a wager, a longer number is its amount."""


class GuessPart(Part):
    section = "guess"
    takes_numbers = True

    @property
    def terminals(self) -> dict[str, Terminal]:
        return {
            "negative": self._negative,
            "counted": lambda at: counted(self.tokens, at, [self.ask]),
            "thing": self._thing,
        }

    def _negative(self, at: int) -> Iterator[tuple[int, int | float]]:
        return ((end, -value) for end, value in numbers.amount(self.tokens, at))

    def _thing(self, at: int) -> Iterator[tuple[int, None]]:
        if _is_a_thing(self.tokens, at):
            yield at + 1, None


def _is_a_thing(tokens: Sequence[Lexeme], at: int) -> bool:
    token = tokens[at]
    return token.kind == "word" and not is_common(token.key) and not any(numbers.amount(tokens, at))


def counted(
    tokens: Sequence[Lexeme], at: int, asks: Sequence[Guess | Quiz]
) -> Iterator[tuple[int, None]]:
    """Reads a word of the question after a number, as in "1,250 steps"."""
    posed = (stem(word.key) for ask in asks for word in tokenize(ask.text))
    if _is_a_thing(tokens, at) and stem(tokens[at].key) in posed:
        yield at + 1, None


class NumberPart(Part):
    section = "number"
    takes_numbers = True

    def move(self, values: Mapping[str, Any]) -> object:
        return whole(values.get("value"), self.name)


class CutPart(NumberPart):
    section = "cut"


class PicksPart(Part):
    section = "picks"

    @property
    def terminals(self) -> dict[str, Terminal]:
        return {"square": self._square}

    def _square(self, at: int) -> Iterator[tuple[int, int]]:
        found = list(numbers.ordinal(self.tokens, at)) or numbers.whole(self.tokens, at)
        return ((end, n) for end, n in found if n <= max(_LARGEST_PICK, self.ask.high))

    def settle(self, facts: Sequence[Fact]) -> Settled:
        picks: list[int] | None = None
        if (TORN, None) in facts:
            raise Unclear("several", self.name, found=[str(n) for n in listed(facts)[-2:]])
        for stated in versions(facts):
            picks = with_changes(listed(stated) or picks, self.held, stated, self.name)
        if picks is not None and len(picks) != self.ask.count:
            raise Unclear("wrong_count", self.name, given=len(picks), wanted=self.ask.count)
        return self.as_settled(picks and tuple(picks), facts)


def listed(facts: Sequence[Fact]) -> list[int]:
    """The picks, with each run such as "1 through 5" spelled out."""
    picks: list[int] = []
    for slot, number in facts:
        if slot == "pick":
            picks.append(number)
        elif slot == "through":
            picks += range(picks[-1] + 1, number + 1) or [number]
    return picks


def with_changes(
    picks: list[int] | None, held: Sequence[int] | None, facts: Sequence[Fact], ask: str
) -> list[int] | None:
    """The picks, after applying each change such as "24 instead of 22"."""
    olds, news = ([n for slot, n in facts if slot == wanted] for wanted in ("old", "new"))
    for old, new in zip(olds, news, strict=True):
        picks = picks or list(held or [old])
        if old not in picks or new in picks:
            raise Unclear("unclear_change", ask)
        picks = [new if pick == old else pick for pick in picks]
    return picks


class WagerPart(Part):
    section = "wager"
    takes_numbers = True

    @property
    def terminals(self) -> dict[str, Terminal]:
        sides = Options(self.ask.on, self.tokens)
        return {"side": sides.named, "slip": sides.mistyped}

    def move(self, values: Mapping[str, Any]) -> object:
        half = self.ask.high / 2 if self.ask.high % 2 else self.ask.high // 2
        named = {"most": self.ask.high, "least": self.ask.low, "half": half}
        amount, on = values.get("amount"), values.get("on")
        bet = Bet(whole(named.get(amount or "", amount), self.name), on)
        return None if bet == Bet() else bet


def whole(number: Any, ask: str) -> Any:
    if isinstance(number, float):
        raise Unclear("not_whole", ask, number=number)
    return number
