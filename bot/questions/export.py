"""Writes questions as a sheet that imports to the same bank and the same plans."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from bot.questions import reservations
from bot.questions.adding import own_questions
from bot.questions.columns import WRITTEN, cells_of
from bot.sheets.writing import Cells, csv_of, xlsx_of
from bot.store.models import Reservation
from bot.store.work import Work
from rules.engine.questions import Question

Plans = Mapping[Question, tuple[str, str, str]]
"""The show, episode and round of each that is reserved."""
_WIDTHS = {"question": 60, "options": 40, "instructions": 40, "clues": 60, "comment": 60}


def questions_and_plans(work: Work) -> tuple[list[Question], Plans]:
    """The host's own, and then those that the host has reserved, round by round."""
    kept = reservations.kept(work, reservations.WAITING, Reservation.chosen.is_(True))
    kept.sort(key=lambda k: (k.key, k.reservation.round, k.row.kind != "text", k.row.kind))
    plans = {k.question: (k.key.show, str(k.key.number), k.reservation.round) for k in kept}
    return [*(q for _, q, _ in own_questions(work) if q not in plans), *plans], plans


def _rows(questions: Iterable[Question], plans: Plans | None) -> Iterator[Cells]:
    for question in questions:
        yield [*cells_of(question).values(), *(plans or {}).get(question, ("", "", ""))]


def as_csv(questions: Iterable[Question], plans: Plans | None = None) -> bytes:
    return csv_of(WRITTEN, _rows(questions, plans))


def as_xlsx(questions: Iterable[Question], plans: Plans | None = None) -> bytes:
    return xlsx_of("Questions", WRITTEN, _rows(questions, plans), _WIDTHS)


WRITERS: dict[str, Callable[[Iterable[Question], Plans], bytes]] = {
    ".csv": as_csv,
    ".xlsx": as_xlsx,
}
