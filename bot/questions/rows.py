"""How a question is held in the bank's table, and which rows are in play."""

from anyascii import anyascii
from sqlalchemy import select

from bot.questions.keys import lookup_columns
from bot.store.models import BankRow, Reservation
from rules.engine.codec import Json, dump
from rules.engine.questions import Question

CURRENT = BankRow.replaced_by.is_(None)
"""Rows that are neither an old wording nor deleted."""
FREE = CURRENT & BankRow.id.not_in(select(Reservation.question))
"""Those that any episode may draw."""
OWN = CURRENT & ~BankRow.starter
DELETED = ~CURRENT & (BankRow.replaced_by == BankRow.id)
"""A deleted row is kept, so that neither an old sheet nor the pack brings it back."""


def columns_of(question: Question) -> dict[str, Json]:
    return {
        "fingerprint": question.id,
        "kind": question.kind,
        "theme": question.theme,
        "chained": question.chained,
        "question": dump(question),
        **lookup_columns(question),
    }


def duplicate_key(question: Question) -> tuple[str, ...]:
    """Equal for two questions that ask the same thing, whatever their themes or options."""
    parts = (question.text, question.answer, *question.clues)
    return tuple(" ".join(anyascii(part).casefold().split()).rstrip("?.") for part in parts)
