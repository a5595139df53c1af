"""Putting the host's choice of questions into a round."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import select

from bot.questions import reservations
from bot.questions.reservations import Kept
from bot.questions.rows import CURRENT
from bot.referee.planning.rounds import Outline
from bot.store.models import BankRow, Reservation
from rules.engine.questions import Round


def waiting_in(outline: Outline, round: Round) -> list[Kept]:
    plan = reservations.kept(outline.work, outline.key.rows, reservations.WAITING)
    return [each for each in plan if each.is_for(round)]


def chosen_for(outline: Outline, round: Round) -> list[BankRow]:
    return [each.row for each in waiting_in(outline, round) if each.reservation.chosen]


def set_round(outline: Outline, round: Round, rows: Sequence[BankRow], sheet: int = 0) -> None:
    """Makes these the round's coming questions, even if another round or episode had them.

    What a preview filled in stays only if the host's choice is as it was.
    """
    work, before = outline.work, waiting_in(outline, round)
    places = _places(rows, round)
    was = {each.row.id: each.reservation for each in before if each.reservation.chosen}
    if list(was) != sorted(places, key=places.__getitem__):
        sheets = {number: reservation.sheet for number, reservation in was.items()}
        reservations.release(work, before)
        reservations.release_all(work, Reservation.question.in_(places))
        first = _after_the_drawn(outline, round)
        for number, place in places.items():
            was[number] = reservations.keep(outline.key, round, number, first + place, chosen=True)
            was[number].sheet = sheets.get(number, 0)
            work.db.add(was[number])
    for number in places if sheet else ():
        was[number].sheet = sheet
    work.db.flush()


def _after_the_drawn(outline: Outline, round: Round) -> int:
    plan = reservations.kept(outline.work, outline.key.rows)
    last = max((each.reservation.place for each in plan if each.is_for(round)), default=-1)
    size = round.category or 1
    return (last // size + 1) * size


def _places(rows: Sequence[BankRow], round: Round) -> dict[int, int]:
    """By number. Each category begins at a multiple of its size, and the bank completes it."""
    groups = _categories(rows, round) if round.category else [rows]
    return {
        row.id: first * round.category + turn
        for first, group in enumerate(groups)
        for turn, row in enumerate(group)
    }


def _categories(rows: Sequence[BankRow], round: Round) -> list[list[BankRow]]:
    """By theme. With more themes than categories, whole ones come first, and the rest are mixed."""
    size, groups = round.category, list[list[BankRow]]()
    latest: dict[str, list[BankRow]] = {}
    for row in rows:
        if len(latest.get(row.theme, ())) % size == 0:
            latest[row.theme] = []
            groups.append(latest[row.theme])
        latest[row.theme].append(row)
    if not round.count or len(groups) * size <= round.count:
        return groups
    rest = list(chain.from_iterable(group for group in groups if len(group) < size))
    mixed = [rest[first : first + size] for first in range(0, len(rest), size)]
    return [group for group in groups if len(group) == size] + mixed


def of_theme(outline: Outline, round: Round, theme: str) -> list[BankRow]:
    """The theme's next questions for the round: unused ones, or if it has none, the oldest."""
    others = select(Reservation.question).where(
        Reservation.chosen | ~outline.key.rows | ~reservations.WAITING
    )
    found = select(BankRow).where(
        CURRENT,
        BankRow.kind == round.kind,
        BankRow.theme == theme,
        BankRow.id.not_in(others),
        BankRow.fingerprint.not_in([question.id for question in outline.had]),
    )
    order = (BankRow.last_drawn, BankRow.starter, BankRow.place_in_pack, BankRow.id)
    rows = outline.work.db.scalars(found.order_by(*order).limit(round.category or round.count or 1))
    best = list(rows)
    return [row for row in best if not row.last_drawn] or best
