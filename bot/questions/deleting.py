"""Deletes a question from the bank, so that no import brings it back."""

from sqlalchemy import delete, select

from bot.questions.rows import DELETED, duplicate_key
from bot.store.models import BankRow, Precedent
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.questions import Question


def delete_row(work: Work, row: BankRow) -> None:
    """Also deletes its precedents, since it may return with the same id and another answer."""
    row.replaced_by = row.id
    work.db.execute(delete(Precedent).filter_by(question_id=row.fingerprint))


def deleted_keys(work: Work) -> set[tuple[str, ...]]:
    """The duplicate keys of every wording of each deleted question."""
    numbers = select(BankRow.id).where(DELETED).correlate(None)
    stored = work.db.scalars(select(BankRow.question).where(BankRow.replaced_by.in_(numbers)))
    return {duplicate_key(load(Question, each)) for each in stored}
