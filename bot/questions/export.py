"""Writes questions as a sheet that imports to the same bank and the same plans."""

from collections.abc import Callable, Iterable

from bot.questions import reservations
from bot.questions.adding import own_questions
from bot.questions.columns import WRITTEN, cells_of
from bot.sheets.writing import Cells, csv_of, xlsx_of
from bot.store.models import Reservation
from bot.store.work import Work
from rules.engine.questions import Question

_WIDTHS = {"question": 60, "options": 40, "instructions": 40, "clues": 60, "comment": 60}


def row_of(question: Question, show: str = "", episode: str = "", round: str = "") -> Cells:
    return [*cells_of(question).values(), show, episode, round]


def bank_rows(work: Work) -> list[Cells]:
    """The host's own, and then those that the host has reserved, round by round."""
    plans = reservations.kept(work, reservations.WAITING, Reservation.chosen.is_(True))
    plans.sort(key=lambda k: (k.key, k.reservation.round, k.row.kind != "text", k.row.kind))
    planned = {each.row.id for each in plans}
    return [
        *(row_of(question) for number, question, _ in own_questions(work) if number not in planned),
        *(row_of(k.question, k.key.show, str(k.key.number), k.reservation.round) for k in plans),
    ]


WRITERS: dict[str, Callable[[Iterable[Cells]], bytes]] = {
    ".csv": lambda rows: csv_of(WRITTEN, rows),
    ".xlsx": lambda rows: xlsx_of("Questions", WRITTEN, rows, _WIDTHS),
}
