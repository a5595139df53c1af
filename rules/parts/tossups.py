"""Toss-ups by mail: the guess closest to a secret number stands in for the fastest buzzer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine.asks import HIGHEST_BUZZ, LOWEST_BUZZ, Quiz, Response, TossUp
from rules.engine.events import Event, Seat
from rules.engine.questions import Question
from rules.engine.reports import QuestionClosed, Reports
from rules.engine.script import Replies, Script, ask
from rules.engine.table import Table
from rules.parts.quizzes import mark


@dataclass(frozen=True)
class TossUpClosed(Event):
    question: str
    solution: str
    number: int
    buzzes: dict[Seat, int | None]
    """Everyone in contention. None is a pass."""
    recognized: Seat | None = None
    by_earlier_mail: bool = False
    answer: str | None = None
    right: bool = False

    def reports(self) -> Reports:
        yield QuestionClosed(self.question, self.solution, self.recognized if self.right else None)


@dataclass(frozen=True)
class UnopposedClosed(Event):
    question: str
    solution: str
    seat: Seat
    answer: str | None
    """None is a pass."""
    right: bool

    def reports(self) -> Reports:
        yield QuestionClosed(self.question, self.solution, self.seat if self.right else None)


@dataclass(frozen=True)
class AwardedByChance(Event):
    seat: Seat
    dead: int


@dataclass(frozen=True)
class Verdict:
    """How a question went, unless it was dead."""

    seat: Seat
    right: bool


@dataclass(frozen=True)
class Posed:
    """A question with its secret buzz number, under the name of its ask."""

    name: str
    question: Question
    number: int
    """As first drawn. Play goes by `reveal_number`."""
    label: str = ""

    def reveal_number(self, table: Table) -> int:
        """A restore meanwhile has drawn it again."""
        return table.chance.reveal(self.label, self.number)

    def asks(self, contenders: Sequence[Seat]) -> dict[Seat, Quiz]:
        kind = Quiz if len(contenders) == 1 else TossUp
        return dict.fromkeys(contenders, kind.of(self.question))

    def buzzes(self, replies: Replies, contenders: Sequence[Seat]) -> dict[Seat, int | None]:
        """None is a pass."""
        moves: dict[Seat, Response] = {seat: replies.move(seat, self.name) for seat in contenders}
        return {seat: None if move.answer is None else move.buzz for seat, move in moves.items()}

    def settle(self, table: Table, replies: Replies, contenders: Sequence[Seat]) -> Verdict | None:
        """Rule on the one answer that counts, and tell everyone. None is a dead question."""
        if len(contenders) == 1:
            return self._settle_unopposed(table, replies, contenders[0])
        buzzes, number = self.buzzes(replies, contenders), self.reveal_number(table)
        shown = (self.question.text, self.question.answer, number, buzzes)
        closest = _closest(buzzes, number)
        if not closest:
            table.tell(TossUpClosed(*shown))
            return None
        seat = min(closest, key=lambda seat: replies.arrival(seat, self.name))
        marked = mark(replies, seat, self.name, self.question)
        table.tell(TossUpClosed(*shown, seat, len(closest) > 1, marked.answer, marked.right))
        return Verdict(seat, marked.right)

    def _settle_unopposed(self, table: Table, replies: Replies, seat: Seat) -> Verdict | None:
        marked = mark(replies, seat, self.name, self.question)
        shown = marked.question, marked.solution
        table.tell(UnopposedClosed(*shown, seat, marked.answer, marked.right))
        return None if marked.answer is None else Verdict(seat, marked.right)


def pose(table: Table, label: str, questions: Sequence[Question]) -> list[Posed]:
    """Call it before yielding the step, so that a retake of that step keeps its numbers."""
    posed = []
    for n, question in enumerate(questions, 1):
        own = f"{label}/q{n}"
        number = table.chance.untold_number(own, LOWEST_BUZZ, HIGHEST_BUZZ)
        posed.append(Posed(f"q{n}", question, number, own))
    return posed


def toss_ups(
    table: Table,
    label: str,
    questions: Sequence[Question],
    seats: Sequence[Seat],
    score: Callable[[Verdict], None],
) -> Script[None]:
    """Play the questions, and call `score` as each one that somebody answered is told.

    They go in one mail, unless one gives away the answer to another.
    """
    chained = any(question.chained for question in questions)
    for number, mail in enumerate([[q] for q in questions] if chained else [questions], 1):
        posed = pose(table, f"{label}/mail {number}", mail)
        replies = yield from ask({s: {q.name: q.asks(seats)[s] for q in posed} for s in seats})
        for each in posed:
            if verdict := each.settle(table, replies, seats):
                score(verdict)


def _closest(buzzes: dict[Seat, int | None], number: int) -> list[Seat]:
    off = {seat: abs(buzz - number) for seat, buzz in buzzes.items() if buzz is not None}
    return [seat for seat in off if off[seat] == min(off.values())]


class Stalemate:
    """Ends a run of dead questions, so that a game finishes even if nobody ever replies."""

    def __init__(self, table: Table, seats: Sequence[Seat], limit: int) -> None:
        self._table = table
        self._seats = seats
        self._limit = limit
        self._dead = 0

    def resolve(self, label: str, verdict: Verdict | None) -> Verdict | None:
        """The verdict as it is, or chance's in place of one more replacement question."""
        self._dead = 0 if verdict else self._dead + 1
        if self._dead < self._limit:
            return verdict
        self._dead = 0
        seat = self._table.chance.choice(f"{label}/award", self._seats)
        self._table.tell(AwardedByChance(seat, self._limit))
        return Verdict(seat, right=True)
