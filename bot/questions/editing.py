"""Changes or deletes a question. A changed one keeps its number, and stays used if it was."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import delete, select

from bot.judge.answer_key import answer_key
from bot.questions.building import build_question
from bot.questions.columns import cells_of, join_list
from bot.questions.faults import BadQuestion
from bot.questions.rows import DELETED, columns_of, duplicate_key
from bot.store.models import BankRow, Precedent
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.questions import Question


def fix(work: Work, row: BankRow, changes: Mapping[str, str]) -> Question:
    """Applies `changes`, which are keyed by column name. Raises BadQuestion."""
    old = load(Question, row.question)
    cells = cells_of(old)
    if old.kind == "word":
        cells["also"] = join_list(old.also[1:])  # the first is the whole word, which is derived
    if "decoys" in changes:
        cells["options"] = ""
    new = build_question({**cells, **changes})
    rewrite(work, row, new)
    return new


def accept(work: Work, row: BankRow, given: str) -> Question:
    """Adds an accepted answer, with a precedent for episodes that have drawn the question."""
    old = load(Question, row.question)
    if old.options or old.kind == "number":
        raise BadQuestion("one_answer_only")
    key = answer_key(given)
    is_listed = key in map(answer_key, (old.answer, *old.also))
    also = old.also if is_listed else (*old.also, given)
    wrong = [answer for answer in old.wrong if answer_key(answer) != key]
    new = build_question({**cells_of(old), "also": also, "wrong": wrong})
    rewrite(work, row, new)
    work.db.merge(Precedent(question_id=new.id, answer_key=key, right=True))
    return new


def rewrite(work: Work, row: BankRow, new: Question) -> None:
    """Raises BadQuestion and changes nothing if the new wording duplicates another question."""
    old = load(Question, row.question)
    if new.id != old.id:
        _remove_duplicate(work, row, new)
    overwrite(work, row, new)
    row.edited = True
    work.db.flush()
    if new.id != old.id:
        work.add(BankRow(**columns_of(old), starter=row.starter, replaced_by=row.id))


def overwrite(work: Work, row: BankRow, new: Question) -> None:
    _carry_precedents(work, load(Question, row.question), new)
    for column, value in columns_of(new).items():
        setattr(row, column, value)


def delete_row(work: Work, row: BankRow) -> None:
    """Also deletes its precedents, since it may return with the same id and another answer."""
    row.replaced_by = row.id
    work.db.execute(delete(Precedent).filter_by(question_id=row.fingerprint))


def deleted_keys(work: Work) -> set[tuple[str, ...]]:
    """The duplicate keys of every wording of each deleted question."""
    numbers = select(BankRow.id).where(DELETED).correlate(None)
    stored = work.db.scalars(select(BankRow.question).where(BankRow.replaced_by.in_(numbers)))
    return {duplicate_key(load(Question, each)) for each in stored}


def _remove_duplicate(work: Work, row: BankRow, new: Question) -> None:
    other = work.db.scalar(select(BankRow).filter_by(fingerprint=new.id))
    if not other:
        return
    if other.replaced_by is None and (row.starter or not other.starter):
        raise BadQuestion("doubles", number=other.id)
    work.db.delete(other)
    work.db.flush()


def _carry_precedents(work: Work, old: Question, new: Question) -> None:
    """Keeps precedents if the question is the same, except on answers added or removed."""
    asks_the_same = old == replace(
        new, theme=old.theme, also=old.also, wrong=old.wrong, comment=old.comment, credit=old.credit
    )
    relisted = (set(old.also) ^ set(new.also)) | (set(old.wrong) ^ set(new.wrong))
    overridden = set(map(answer_key, relisted))
    for precedent in work.db.scalars(select(Precedent).filter_by(question_id=old.id)).all():
        work.db.delete(precedent)
        work.db.flush()
        if asks_the_same and precedent.answer_key not in overridden:
            key, right = precedent.answer_key, precedent.right
            work.db.merge(Precedent(question_id=new.id, answer_key=key, right=right))
