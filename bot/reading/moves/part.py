"""The base class for reading one kind of ask: its terminals, and how facts make a move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from bot.reading.moves import numbers
from bot.reading.moves.patterns import Fact, Scan, Terminal
from bot.reading.moves.tokens import LABEL, Lexeme
from bot.reading.result import Problem
from rules.engine.asks import Asks

WEAK, DOUBT, CUE = "weak", "doubt", "cue"
"""Facts about a parse: it ranks lower; it is only proposed; its words say it is a move."""
TORN = "torn"
"""Two values are offered, as in "ten or fifteen"."""
ANSWERS = ("words", "figure", "option", "pass")
"""The ways to answer a question."""
AMEND, RETRACT = "amend", "retract"
"""What follows replaces what came before. After a retraction, something must follow."""


class Unclear(Exception):
    """The facts are no move. Each reason has a macro in templates/parts/problems.j2."""

    def __init__(self, reason: str, ask: str | None = None, **details: object) -> None:
        super().__init__(reason)
        self.problem = Problem("ambiguous", reason, ask, details)


@dataclass
class Settled:
    moves: dict[str, Any] = field(default_factory=dict)
    doubtful: set[str] = field(default_factory=set)
    weak: int = 0


@dataclass(frozen=True)
class Message:
    text: str
    tokens: list[Lexeme]
    held: Mapping[str, Any]
    names: frozenset[str]
    """The words of the names that may greet or sign."""

    def typed(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def past(self, question: str, at: int) -> Iterator[int]:
        """The token after a question, if it is copied out in full from this one."""
        start = self.tokens[at].start
        if len(question) > 3 and self.text.startswith(question, start):
            yield next(n for n, t in enumerate(self.tokens) if t.start >= start + len(question))


class Part:
    section: ClassVar[str]
    """Its section of the grammar, whose rule `move` is one statement about these asks."""

    takes_numbers: ClassVar[bool] = False
    also_hears: ClassVar[tuple[str, ...]] = ()
    """Facts that it is given though they are not its own."""

    def __init__(self, asks: Asks, message: Message) -> None:
        self.asks, self.message, self.tokens = asks, message, message.tokens
        self.name = next(iter(asks))
        self.ask: Any = asks[self.name]
        self.held = message.held.get(self.name)
        terminals = {"listed": self._label} | anywhere(self.tokens) | self.terminals
        self.scan = Scan(self.section, self.tokens, terminals)

    @property
    def terminals(self) -> dict[str, Terminal]:
        return {}

    def settle(self, facts: Sequence[Fact]) -> Settled:
        """Turns the facts of a parse into moves. Raises Unclear."""
        values: dict[str, Any] = {}
        said = versions(facts)
        for stated in said:
            values |= one_each(stated, self.name)
        # "10/10" is no guess of 10, and "5 on 5" does not back the 5 twice.
        figures = [fact for fact in said[-1] if str(fact[1]).isdecimal()]
        repeats = [(DOUBT, None)] * (self.takes_numbers and len(figures) > len(set(figures)))
        return self.as_settled(self.move(values), [*facts, *repeats])

    def move(self, values: Mapping[str, Any]) -> object:
        return values.get("value")

    def as_settled(self, move: object, facts: Sequence[Fact]) -> Settled:
        doubtful = {self.name} if (DOUBT, None) in facts else set()
        return Settled({} if move is None else {self.name: move}, doubtful)

    def _label(self, at: int) -> Iterator[tuple[int, int]]:
        if self.tokens[at].key == LABEL:
            yield at + 1, int(self.tokens[at].text)


def anywhere(tokens: Sequence[Lexeme]) -> dict[str, Terminal]:
    """The terminals that every rule may use."""
    return {
        "whole": partial(numbers.whole, tokens),
        "amount": partial(numbers.amount, tokens),
        "ordinal": partial(numbers.ordinal, tokens),
        "any": lambda at: [(at + 1, None)] * (tokens[at].kind == "word"),
        "opening": lambda at: [(at, None)] * (at == 0),
        "after_a_figure": lambda at: [(at, None)] * (tokens[at - 1].kind == "number"),
    }


def versions(facts: Sequence[Fact]) -> list[list[Fact]]:
    """What was said at first, and then after each change of mind."""
    found: list[list[Fact]] = [[]]
    for fact in facts:
        if fact[0] in (AMEND, RETRACT):
            found.append([])
        else:
            found[-1].append(fact)
    return found


def one_each(facts: Sequence[Fact], ask: str | None) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for slot, value in facts:
        if values.setdefault(slot, value) != value:
            raise Unclear("several", ask, found=[shown(values[slot]), shown(value)])
    return values


def shown(value: object) -> str:
    return f"{value:,}" if isinstance(value, int | float) else str(value)
