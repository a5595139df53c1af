"""A question whose answer is a number, won by whoever guesses closest."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.asks import Guess
from rules.engine.events import Event, Seat
from rules.engine.questions import Need
from rules.engine.reports import QuestionClosed, Reports
from rules.engine.script import Script, ask, draw
from rules.engine.table import Table


@dataclass(frozen=True)
class GuessesRanked(Event):
    question: str
    solution: str
    guesses: tuple[tuple[Seat, int | float], ...]
    """Closest first."""
    by_earlier_mail: bool

    def reports(self) -> Reports:
        exact = (seat for seat, guess in self.guesses if guess == float(self.solution))
        yield QuestionClosed(self.question, self.solution, next(exact, None))


def closest_guess(table: Table, seats: Sequence[Seat], round: str = "") -> Script[list[Seat]]:
    """Returns those who guessed, closest first. The earlier mail breaks a tie."""
    [question] = yield from draw(Need("number", round=round))
    replies = yield from ask({seat: {"guess": Guess(question.text, question.id)} for seat in seats})
    guesses = {s: replies.move(s, "guess") for s in seats if (s, "guess") not in replies.missed}
    off = {seat: question.distance(guess) for seat, guess in guesses.items()}
    ranked = sorted(off, key=lambda seat: (off[seat], replies.arrival(seat, "guess")))
    tied = len(ranked) > 1 and off[ranked[0]] == off[ranked[1]]
    shown = tuple((seat, guesses[seat]) for seat in ranked)
    table.tell(GuessesRanked(question.text, question.answer, shown, tied))
    return ranked
