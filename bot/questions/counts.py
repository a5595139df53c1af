"""How many questions the bank has of each kind."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, get_args

from sqlalchemy import Select, exists, func, select

from bot.questions.pack import starter_pack
from bot.questions.pack_rows import has_starter_pack
from bot.questions.reservations import EpisodeKey
from bot.questions.rows import CURRENT, OWN
from bot.store.models import BankRow, Reservation
from bot.store.work import Work
from rules.engine.questions import Kind, Question


class KindCount(NamedTuple):
    """How many of one kind the bank can draw. Chained questions are not counted."""

    held: int
    unused: int
    starter: bool


def count_by_kind(
    work: Work, starter: bool = False, open_to: EpisodeKey | None = None
) -> dict[str, KindCount]:
    """Counts the host's questions, or the starter pack's even before it is copied in.

    With `open_to`, it leaves out those that are reserved for any other episode.
    """
    every = select(func.count()).where(CURRENT, ~BankRow.chained, BankRow.starter == starter)
    if open_to:
        every = every.where(BankRow.id.not_in(select(Reservation.question).where(~open_to.rows)))

    def tally(rows: Select[int]) -> Counter[str]:
        """Counting a range of the index for each kind is far quicker than grouping."""
        counts = (rows.where(BankRow.kind == kind).scalar_subquery() for kind in get_args(Kind))
        return Counter(
            dict(zip(get_args(Kind), work.db.execute(select(*counts)).one(), strict=True))
        )

    held, used = tally(every), tally(every.where(BankRow.last_drawn > 0))
    if starter and not has_starter_pack(work):
        held |= Counter[str](q.kind for q in starter_pack() if not q.chained)
    return {k: KindCount(held[k], held[k] - used[k], starter) for k in get_args(Kind)}


def pack_takes_over(
    work: Work, kind: Kind, had: Iterable[Question], drawn: Iterable[Question]
) -> bool:
    """Whether the host's own have run out, and these are the episode's first of any kind since."""

    def has_run_out(kind: str) -> bool:
        own = exists().where(OWN, BankRow.kind == kind, ~BankRow.chained)
        return bool(work.db.scalar(select(own & ~own.where(BankRow.last_drawn == 0))))

    def fills_in(questions: Iterable[Question]) -> bool:
        ids = [question.id for question in questions]
        kinds = select(BankRow.kind).where(BankRow.starter, BankRow.fingerprint.in_(ids))
        return any(map(has_run_out, work.db.scalars(kinds.distinct()).all()))

    return has_run_out(kind) and fills_in(drawn) and not fills_in(had)
