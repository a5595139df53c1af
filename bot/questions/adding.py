"""Adds a host's questions to the bank, skipping duplicates."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import sqlalchemy
from sqlalchemy import delete, func, insert, or_, select
from sqlalchemy.orm import aliased

from bot.questions.editing import deleted_keys, rewrite
from bot.questions.faults import BadQuestion
from bot.questions.keys import checksum
from bot.questions.rows import OWN, columns_of, duplicate_key
from bot.sheets.grid import Place
from bot.store.models import BankRow, Reservation
from bot.store.work import Work
from rules.engine.codec import dump, load
from rules.engine.questions import Question

Where = TypeVar("Where")
_BATCH = 2_000
_now = aliased(BankRow)
_WORDINGS = select(
    BankRow.id,
    BankRow.question,
    _now.id.label("number"),
    (_now.replaced_by.is_(None) & ~_now.starter).label("is_own"),
).join_from(BankRow, _now, _now.id == func.coalesce(BankRow.replaced_by, BankRow.id))
"""Each row, with what it is now."""


@dataclass
class AddResult:
    added: int = 0
    known: int = 0
    updated: int = 0
    differing: list[tuple[Place, int]] = field(default_factory=list)
    """Those that the bank holds in another form, with their numbers there."""
    clashing: list[tuple[Place, Place]] = field(default_factory=list)
    """Those that an earlier row gives in another form."""
    deleted: list[Place] = field(default_factory=list)
    """Those that stay out, since the host has deleted them."""
    numbers: dict[Place, int] = field(default_factory=dict)
    """Each one's number in the bank, if any of them is planned."""


def own_questions(work: Work, after: int = 0) -> Iterator[tuple[int, Question, bool]]:
    """The host's questions in order, each with its number and whether it has been used."""
    own = select(BankRow.id, BankRow.question, BankRow.last_drawn).where(OWN, BankRow.id > after)
    for number, stored, used in work.db.execute(own.order_by(BankRow.id)):
        yield number, load(Question, stored), bool(used)


class QuestionIndex(Generic[Where]):
    """Finds a duplicate, even under another theme or with curly quotes."""

    def __init__(self) -> None:
        self._held: dict[object, tuple[Where, Question]] = {}

    def add(self, where: Where, question: Question) -> None:
        for key in _keys(question):
            self._held.setdefault(key, (where, question))

    def find(self, question: Question) -> tuple[Where, Question] | None:
        return next((self._held[key] for key in _keys(question) if key in self._held), None)


def bank_index(work: Work, wanted: Sequence[Question]) -> QuestionIndex[int]:
    """Indexes by number the host's that may duplicate these, even in a wording before a fix."""
    rows: dict[int, sqlalchemy.Row[Any]] = {}
    for first in range(0, len(wanted), _BATCH):
        batch = wanted[first : first + _BATCH]
        alike = or_(
            BankRow.fingerprint.in_([question.id for question in batch]),
            BankRow.checksum.in_([checksum(question) for question in batch]),
        )
        rows |= {row.id: row for row in work.db.execute(_WORDINGS.where(alike))}
    index = QuestionIndex[int]()
    for row in sorted(rows.values(), key=lambda row: (row.id != row.number, row.id)):
        if row.is_own:
            index.add(row.number, load(Question, row.question))
    return index


def _keys(question: Question) -> list[object]:
    return [question.id] if question.chained else [question.id, ("alike", checksum(question))]


def add_questions(
    work: Work,
    questions: Sequence[tuple[Place, Question]],
    update: bool = False,
    undelete: bool = False,
    planned: Collection[Place] = (),
) -> AddResult:
    """Without `update`, a question in the bank is not overwritten: it may have been fixed.

    A `planned` row's theme and comment are taken all the same, since they are part of its plan.
    """
    result, new = AddResult(), []
    bank = bank_index(work, [question for _, question in questions])
    gone = set() if undelete else deleted_keys(work)
    for place, question in _distinct(questions, result):
        if not (found := bank.find(question)):
            if gone and duplicate_key(question) in gone:
                result.deleted.append(place)
            else:
                new.append(question)
            continue
        number, held = found
        if question.credit and not held.credit:  # it is owed, whichever wording is kept
            held = replace(held, credit=question.credit)
            work.db.get_one(BankRow, number).question = dump(held)
        question = replace(question, credit=question.credit or held.credit)
        given = question if update else _filled_in(question, held)
        dressed = replace(held, theme=question.theme or held.theme, comment=given.comment)
        if (
            place in planned
            and dressed != held
            and not update
            and _is_rewritten(work, number, dressed)
        ):
            result.updated += 1
            if not _adds_nothing(_filled_in(question, dressed), dressed):
                result.differing.append((place, number))
        elif _adds_nothing(given, held):
            result.known += 1
        elif update and _is_rewritten(work, number, question):
            result.updated += 1
        else:
            result.differing.append((place, number))
    last = work.db.scalar(select(func.max(BankRow.id))) or 0
    for first in range(0, len(new), _BATCH):
        insert_questions(work, new[first : first + _BATCH])
    result.added = len(new)
    if planned:
        for number, question, _ in own_questions(work, after=last):
            bank.add(number, question)
        result.numbers = {at: each[0] for at, q in questions if (each := bank.find(q))}
    return result


def _distinct(
    questions: Sequence[tuple[Place, Question]], result: AddResult
) -> Iterator[tuple[Place, Question]]:
    earlier = QuestionIndex[Place]()
    for place, question in questions:
        if not (found := earlier.find(question)):
            earlier.add(place, question)
            yield place, question
        elif _adds_nothing(_filled_in(question, found[1]), found[1]):
            result.known += 1
        else:
            result.clashing.append((place, found[0]))


def _filled_in(given: Question, held: Question) -> Question:
    comment = given.comment or held.comment
    return replace(given, theme=held.theme, comment=comment, credit=held.credit)


def _adds_nothing(given: Question, held: Question) -> bool:
    lists_fit = set(given.also) <= set(held.also) and set(given.wrong) <= set(held.wrong)
    rest = replace(given, also=held.also, wrong=held.wrong, options=held.options)
    return lists_fit and rest == held


def _is_rewritten(work: Work, number: int, question: Question) -> bool:
    try:
        rewrite(work, work.db.get_one(BankRow, number), question)
    except BadQuestion:
        return False
    return True


def insert_questions(work: Work, questions: Sequence[Question]) -> None:
    """Inserts them. A starter question with the same id is replaced, and stays used or reserved."""
    by_id = {question.id: question for question in questions}
    starters = delete(BankRow).where(BankRow.fingerprint.in_(by_id))
    taken = work.db.execute(
        starters.returning(BankRow.id, BankRow.fingerprint, BankRow.last_drawn)
    ).all()
    drawn = {row.fingerprint: row.last_drawn for row in taken}
    rows = [
        columns_of(question) | {"starter": False, "last_drawn": drawn.get(key, 0)}
        for key, question in by_id.items()
    ]
    work.db.execute(insert(BankRow), rows)
    for old in taken:
        number = select(BankRow.id).filter_by(fingerprint=old.fingerprint).scalar_subquery()
        work.db.execute(
            sqlalchemy.update(Reservation).filter_by(question=old.id).values(question=number)
        )
