"""Finding questions by number, or by their words."""

import re

from anyascii import anyascii
from sqlalchemy import select

from bot.questions.pack_rows import copy_starter_pack
from bot.questions.rows import CURRENT
from bot.store.models import BankRow
from bot.store.work import Work
from rules.engine.codec import Json


def numbered(work: Work, number: int) -> BankRow | None:
    """The current row for a number, even an old wording's. None if it is deleted."""
    row = work.db.get(BankRow, number)
    row = work.db.get(BankRow, row.replaced_by) if row and row.replaced_by else row
    return row if row and row.replaced_by is None else None


def wordings(work: Work, row: BankRow) -> set[str]:
    """Every id that the question has had, since an episode may have drawn an old one."""
    old = select(BankRow.fingerprint).filter_by(replaced_by=row.id)
    return {row.fingerprint, *work.db.scalars(old)}


def matching(work: Work, words: str) -> list[int]:
    """The numbers of the questions with all these words or prefixes, the host's first."""
    wanted = [f" {word}" for word in _plain(words).split()]
    copy_starter_pack(work)
    held = select(BankRow.id, BankRow.question).where(CURRENT)
    rows = work.db.execute(held.order_by(BankRow.starter, BankRow.id))
    texts = ((number, _searched(stored)) for number, stored in rows)
    return [number for number, text in texts if wanted and all(word in text for word in wanted)]


def _searched(stored: Json) -> str:
    lists = (item for name in ("options", "also", "clues") for item in stored[name])
    return " " + _plain(" ".join((stored["text"], stored["answer"], stored["theme"], *lists)))


def _plain(text: str) -> str:
    return re.sub(r"\W+", " ", anyascii(text).lower().replace("'", ""))
