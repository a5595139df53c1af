"""Copies the starter pack into the bank, shuffled differently for each install."""

import hmac

from sqlalchemy import insert, select

from bot.questions.editing import overwrite
from bot.questions.pack import starter_pack
from bot.questions.rows import CURRENT, columns_of
from bot.store.models import BankRow
from bot.store.work import Work
from rules.engine.codec import dump


def copy_starter_pack(work: Work) -> None:
    """Adds, updates and removes rows to match the pack, except those the host has edited."""
    if not has_starter_pack(work):
        work.remember("pack_order", secret=work.new_secret())
    secret = work.recall("pack_order")["secret"]
    missing = {
        q.id: (line if q.chained else _place(secret, q.theme, q.id), q)
        for line, q in enumerate(starter_pack())
    }
    for row in work.db.scalars(select(BankRow).where(CURRENT, BankRow.starter)).all():
        if row.edited:
            if not row.chained:
                row.place_in_pack = _place(secret, row.theme, row.fingerprint)
        elif row.fingerprint not in missing:
            work.db.delete(row)
        else:
            row.place_in_pack, question = missing.pop(row.fingerprint)
            if row.question != dump(question):
                overwrite(work, row, question)
    taken = set(
        work.db.scalars(select(BankRow.fingerprint).where(BankRow.fingerprint.in_(missing)))
    )
    if rows := [
        columns_of(question) | {"starter": True, "place_in_pack": place}
        for key, (place, question) in missing.items()
        if key not in taken
    ]:
        work.db.execute(insert(BankRow), rows)


def has_starter_pack(work: Work) -> bool:
    return bool(work.recall("pack_order"))


def _place(secret: str, theme: str, question_id: str) -> int:
    """A sort key that shuffles themes and their questions. A change to one moves no other."""
    parts = (hmac.digest(secret.encode(), name.encode(), "sha256") for name in (theme, question_id))
    return int.from_bytes(b"".join(part[:4] for part in parts)) >> 1  # the column is signed
