"""The questions that are kept for an episode, as the database holds them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from bot.questions.rows import CURRENT
from bot.store.models import BankRow, Reservation
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.questions import Question, Round

_BATCH = 2_000
WAITING = Reservation.drawn_before.is_(None)
"""Those that their episode has not drawn yet."""


class EpisodeKey(NamedTuple):
    """Names an episode, even before it opens."""

    show: str
    number: int

    @property
    def rows(self) -> ColumnElement[bool]:
        return (Reservation.show == self.show) & (Reservation.episode == self.number)


class Kept(NamedTuple):
    reservation: Reservation
    row: BankRow

    @property
    def key(self) -> EpisodeKey:
        return EpisodeKey(self.reservation.show, self.reservation.episode)

    @property
    def question(self) -> Question:
        return load(Question, self.row.question)

    @property
    def is_waiting(self) -> bool:
        return self.reservation.drawn_before is None

    def is_for(self, round: Round) -> bool:
        return (self.reservation.round, self.row.kind) == (round.name.lower(), round.kind)


def kept(work: Work, *which: ColumnElement[bool]) -> list[Kept]:
    """In order of episode, and of their turns within each round."""
    both = select(Reservation, BankRow).join(BankRow, BankRow.id == Reservation.question)
    order = (Reservation.show, Reservation.episode, Reservation.place, Reservation.question)
    return [Kept(*each) for each in work.db.execute(both.where(CURRENT, *which).order_by(*order))]


def rows_numbered(work: Work, numbers: Sequence[int]) -> dict[int, BankRow]:
    batches = (numbers[first : first + _BATCH] for first in range(0, len(numbers), _BATCH))
    found = (work.db.scalars(select(BankRow).where(BankRow.id.in_(batch))) for batch in batches)
    return {row.id: row for rows in found for row in rows}


def keep(key: EpisodeKey, round: Round, number: int, place: int, chosen: bool) -> Reservation:
    return Reservation(
        question=number,
        show=key.show,
        episode=key.number,
        round=round.name.lower(),
        place=place,
        chosen=chosen,
    )


def release(work: Work, going: Iterable[Kept]) -> None:
    for each in going:
        work.db.delete(each.reservation)
    work.db.flush()


def release_all(work: Work, *which: ColumnElement[bool]) -> None:
    work.db.execute(delete(Reservation).where(*which))


def is_planned(work: Work, show: str, number: int) -> bool:
    """Whether the host has reserved a question for it. A preview alone is no plan."""
    return bool(kept(work, EpisodeKey(show, number).rows, Reservation.chosen.is_(True)))


def postpone(work: Work, show: str, number: int) -> None:
    """Moves the plan of this episode, and of each later one, to the number after."""
    later = update(Reservation).where(Reservation.show == show, Reservation.episode >= number)
    work.db.execute(later.values(episode=Reservation.episode + 1))
