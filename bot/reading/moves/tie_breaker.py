"""A guess that is numbered among a quiz's questions."""

from collections.abc import Iterator, Sequence

from bot.reading.moves import numbers
from bot.reading.moves.amounts import GuessPart
from bot.reading.moves.part import ANSWERS, DOUBT, Message, Settled, Unclear
from bot.reading.moves.patterns import Fact, Terminal
from rules.engine.asks import Asks

_UNMARKED = ("unmarked", None)
"""Nothing says that the number is the guess."""


class TieBreakerPart(GuessPart):
    section = "tie_breaker"
    also_hears = (*ANSWERS, "label", "options", "line")

    def __init__(self, asks: Asks, message: Message, number: int) -> None:
        self._number = number
        super().__init__(asks, message)

    @property
    def terminals(self) -> dict[str, Terminal]:
        return super().terminals | {
            "own_label": lambda at: (each for each in self._label(at) if each[1] == self._number),
            "own_number": self._own_number,
            "posed": self._posed,
        }

    def _own_number(self, at: int) -> Iterator[tuple[int, int]]:
        return (each for each in numbers.small(self.tokens, at) if each[1] == self._number)

    def _posed(self, at: int) -> Iterator[tuple[int, None]]:
        return ((end, None) for end in self.message.past(self.ask.text, at))

    def settle(self, facts: Sequence[Fact]) -> Settled:
        own = [fact for fact in facts if fact[0] not in self.also_hears and fact != _UNMARKED]
        if _UNMARKED in facts and not self._ends_a_list(facts):
            own.append((DOUBT, None))
        return super().settle(own)

    def _ends_a_list(self, facts: Sequence[Fact]) -> bool:
        """Whether a bare number follows an answer to every question.

        Raises Unclear where it could not be the guess at all, and so may be part of an answer.
        """
        at = facts.index(_UNMARKED)
        before, after = ([slot for slot, _ in part] for part in (facts[:at], facts[at:]))
        said = [slot for slot in before if slot in self.also_hears and slot != "line"]
        is_inline = "label" in said and before[-1] != "line"
        if is_inline or said[-1:] == ["label"] or not {*ANSWERS, "label"}.isdisjoint(after):
            raise Unclear("which_question")
        return sum(slot in ANSWERS for slot in said) == self._number - 1
