"""Finding questions by number, or by their words."""

from sqlalchemy import select

from bot.questions.faults import LONGEST_TEXT
from bot.questions.keys import plain_words
from bot.questions.pack_rows import copy_starter_pack
from bot.questions.rows import CURRENT
from bot.store.models import BankRow
from bot.store.work import Work

_MOST_WORDS = 100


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
    wanted = plain_words(words[:LONGEST_TEXT]).split()[:_MOST_WORDS]
    copy_starter_pack(work)
    has_each = (BankRow.words.contains(f" {word}", autoescape=True) for word in wanted)
    # Sorted here, or SQLite would visit the rows by an index, which is slower than in turn.
    found = work.db.execute(select(BankRow.starter, BankRow.id).where(CURRENT, *has_each))
    return [number for _, number in sorted(found)] if wanted else []
