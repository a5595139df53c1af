"""Asks for the answer to a question."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import ClassVar, Self

from rules.engine.asks.base import Ask, Asks, Illegal
from rules.engine.asks.numbers import Guess
from rules.engine.questions import Question

LOWEST_BUZZ, HIGHEST_BUZZ = 1, 100


@dataclass(frozen=True)
class Response:
    """A reply to a question. With options, `answer` is a letter."""

    answer: str | None = None
    buzz: int | None = None
    passed: bool = False


PASS = Response(passed=True)


@dataclass(frozen=True)
class Quiz(Ask[Response]):
    """A question for this player alone. It does not hold its own answer."""

    kind = "quiz"
    move_type = Response
    LONGEST_ANSWER: ClassVar[int] = 200
    text: str
    options: tuple[str, ...] = ()
    instructions: str = ""
    question_id: str = ""
    theme: str = ""
    """To show with it, where no event has announced one."""

    @classmethod
    def of(cls, question: Question) -> Self:
        return cls(question.text, question.options, question.instructions, question.id)

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: len(self.options)])

    @property
    def lettered(self) -> dict[str, str]:
        """Each option's words, by its letter."""
        return dict(zip(self.letters, self.options, strict=False))

    def check(self, move: Response) -> None:
        if move.buzz is not None and not LOWEST_BUZZ <= move.buzz <= HIGHEST_BUZZ:
            raise Illegal("buzz_range", number=move.buzz, low=LOWEST_BUZZ, high=HIGHEST_BUZZ)
        if move.answer is None:
            return
        if self.options and move.answer not in self.letters:
            raise Illegal("not_an_option", given=move.answer, options=self.letters)
        if len(move.answer) > self.LONGEST_ANSWER:
            raise Illegal("answer_too_long", limit=self.LONGEST_ANSWER)

    def missing(self, move: Response | None) -> tuple[str, ...]:
        return () if move and (move.passed or move.answer is not None) else ("answer",)

    def merge(self, held: Response | None, given: Response) -> Response:
        if given.passed:
            return PASS
        if held is None:
            return given
        if held.passed and given.answer is None:
            return PASS
        return Response(
            held.answer if given.answer is None else given.answer,
            held.buzz if given.buzz is None else given.buzz,
        )

    def default(self, held: Response | None) -> Response:
        # An answer without a buzz number is kept: it counts if its player turns out unopposed.
        return held if held and held.answer is not None else PASS


@dataclass(frozen=True)
class TossUp(Quiz):
    """A question that players buzz in on."""

    kind = "tossup"

    def missing(self, move: Response | None) -> tuple[str, ...]:
        buzzed = move and (move.passed or move.buzz is not None)
        return super().missing(move) + (() if buzzed else ("buzz",))


def numbered(asks: Asks) -> dict[str, Quiz | Guess]:
    """The questions, as a mail numbers them. A guess beside them, the tie-breaker, is one."""
    found = {name: ask for name, ask in asks.items() if isinstance(ask, Quiz | Guess)}
    return found if any(isinstance(ask, Quiz) for ask in found.values()) else {}
