"""One set of questions for anyone who cares to answer. Each player hears only their own marks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.asks import Ask, Guess, Quiz
from rules.engine.events import Event, Seat
from rules.engine.questions import Question
from rules.engine.reports import QuestionClosed, Reports
from rules.engine.script import Script, ask_anyone
from rules.engine.table import Table
from rules.parts.quizzes import mark


@dataclass(frozen=True)
class AnswerSheet(Event):
    """One player's marks, in the order of the questions."""

    seat: Seat
    answers: tuple[str | None, ...]
    """None is a pass."""
    right: tuple[bool, ...]
    guess: int | float | None

    @property
    def score(self) -> int:
        return sum(self.right)


@dataclass(frozen=True)
class Solution:
    question: str
    solution: str
    got_it: int | None
    """How many had it right. None for the tie-breaker."""


@dataclass(frozen=True)
class AnswersGiven(Event):
    headline = True
    players: int
    marks: tuple[Solution, ...]

    def reports(self) -> Reports:
        return (QuestionClosed(each.question, each.solution) for each in self.marks)


def open_quiz(
    table: Table,
    questions: Sequence[Question],
    tie_breaker: Question | None = None,
    seats: Iterable[Seat] = (),
) -> Script[dict[Seat, AnswerSheet]]:
    """Put the questions to these seats, and to anyone who has none, all in one step."""
    named = {f"q{n}": question for n, question in enumerate(questions, 1)}
    asks: dict[str, Ask[Any]] = {name: _posed(question) for name, question in named.items()}
    last = f"q{len(named) + 1}"
    if tie_breaker:
        asks[last] = Guess(tie_breaker.text, tie_breaker.id, optional=True)
    players = tuple(seats)
    replies = yield from ask_anyone(asks, players)
    sheets = {}
    for seat in (*players, *replies.newcomers):
        marks = [mark(replies, seat, name, question) for name, question in named.items()]
        answers, right = tuple(m.answer for m in marks), tuple(m.right for m in marks)
        guess = replies.move(seat, last) if tie_breaker else None
        sheets[seat] = AnswerSheet(seat, answers, right, guess)
        table.tell(sheets[seat], [seat])
    solutions = [
        Solution(question.text, question.answer, sum(s.right[at] for s in sheets.values()))
        for at, question in enumerate(questions)
    ]
    if tie_breaker:
        solutions.append(Solution(tie_breaker.text, tie_breaker.answer, None))
    table.tell(AnswersGiven(len(sheets), tuple(solutions)))
    return sheets


def _posed(question: Question) -> Quiz:
    """With one go at it, a player gets every clue at once."""
    clues = (f"({n}) {clue}" for n, clue in enumerate(question.clues, 1))
    return replace(Quiz.of(question), text=" ".join((question.text, *clues)), theme=question.theme)
