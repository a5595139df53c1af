"""Questions that a player answers alone, with no buzzer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.engine.asks import Quiz
from rules.engine.events import Event, Seat
from rules.engine.questions import Question
from rules.engine.reports import QuestionClosed, Reports
from rules.engine.script import Replies, Script, ask
from rules.engine.table import Table


@dataclass(frozen=True)
class Mark:
    question: str
    solution: str
    answer: str | None
    """None is a pass."""
    right: bool


@dataclass(frozen=True)
class QuizMarked(Event):
    seat: Seat
    marks: tuple[Mark, ...]

    def reports(self) -> Reports:
        for each in self.marks:
            yield QuestionClosed(each.question, each.solution, self.seat if each.right else None)


def quiz(
    table: Table, papers: Mapping[Seat, Sequence[Question]], *, private: bool = False
) -> Script[dict[Seat, int]]:
    """Put each seat's own questions, all in one step. Returns how many each got right.

    If it is private, each is told only their own marks.
    """
    named = {
        seat: {f"q{n}": question for n, question in enumerate(paper, 1)}
        for seat, paper in papers.items()
    }
    replies = yield from ask(
        {seat: {name: Quiz.of(q) for name, q in paper.items()} for seat, paper in named.items()}
    )
    scores = {}
    for seat, paper in named.items():
        marks = tuple(mark(replies, seat, name, question) for name, question in paper.items())
        table.tell(QuizMarked(seat, marks), [seat] if private else None)
        scores[seat] = sum(each.right for each in marks)
    return scores


def mark(replies: Replies, seat: Seat, name: str, question: Question) -> Mark:
    """Rule on one answer. An option's letter is given as its words."""
    answer: str | None = replies.move(seat, name).answer
    if answer is not None and question.options:
        answer = Quiz.of(question).lettered[answer]
    return Mark(question.text, question.answer, answer, replies.is_right(seat, name))
