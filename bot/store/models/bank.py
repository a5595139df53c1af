"""The question bank."""

from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Base


class BankRow(Base):
    __tablename__ = "questions"
    __table_args__ = (Index(None, "starter", "kind", "last_drawn"), {"sqlite_autoincrement": True})
    id: Mapped[int] = mapped_column(primary_key=True)
    """The number that the host knows it by. None is given out twice."""
    fingerprint: Mapped[str] = mapped_column(unique=True)
    """Its `Question.id`."""
    starter: Mapped[bool]
    place_in_pack: Mapped[int] = mapped_column(default=0)
    edited: Mapped[bool] = mapped_column(default=False)
    """The host has changed it, so a later starter pack leaves it alone."""
    replaced_by: Mapped[int | None]
    """On an old wording, the number of the question as it is now, which may since have gone.

    On a deleted question it is its own number. It is never asked, and is kept so that neither an
    old sheet nor the pack brings it back.
    """
    kind: Mapped[str]
    theme: Mapped[str]
    chained: Mapped[bool]
    question: Mapped[dict[str, Any]]
    last_drawn: Mapped[int] = mapped_column(default=0, index=True)
    """Rises with each draw from the bank. 0 is never drawn."""


class Precedent(Base):
    """A host's ruling on an answer, which holds whenever that question is asked again."""

    __tablename__ = "precedents"
    question_id: Mapped[str] = mapped_column(primary_key=True)
    answer_key: Mapped[str] = mapped_column(primary_key=True)
    right: Mapped[bool]
