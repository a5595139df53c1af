"""The question bank."""

from typing import Any

from sqlalchemy import Index, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Base

_REPLACED = text("replaced_by IS NOT NULL")


class BankRow(Base):
    __tablename__ = "questions"
    __table_args__ = (
        Index("ix_questions_counts", "starter", "kind", "replaced_by", "chained", "last_drawn"),
        Index("ix_questions_order", "kind", "last_drawn", "starter", "place_in_pack"),
        Index(
            "ix_questions_themes",
            *("kind", "theme", "replaced_by", "chained", "starter", "last_drawn", "place_in_pack"),
        ).ddl_if(dialect="sqlite"),  # PostgreSQL cannot index a theme of the longest size
        Index(None, "replaced_by", sqlite_where=_REPLACED),
        {"sqlite_autoincrement": True},
    )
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
    checksum: Mapped[str] = mapped_column(index=True, server_default="")
    """A duplicate has the same."""
    words: Mapped[str] = mapped_column(deferred=True, server_default="")
    """What `find` searches, each after a space."""


class Reservation(Base):
    """A question that is kept for one round of one episode, which may not have opened yet."""

    __tablename__ = "reservations"
    __table_args__ = (Index(None, "show", "episode"),)
    question: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    """Its number in the bank. The row of a starter question may since have gone."""
    show: Mapped[str]
    episode: Mapped[int]
    """Its number."""
    round: Mapped[str]
    """Its name, in lower case."""
    place: Mapped[int]
    """Its turn among the round's questions of its kind. The bank fills any gaps."""
    chosen: Mapped[bool]
    """By the host. Otherwise the bank filled it in, and it is kept since a preview showed it."""
    sheet: Mapped[int] = mapped_column(default=0)
    """The same for those that one import reserved, so that an edited sheet replaces them all."""
    drawn_before: Mapped[int | None]
    """None until the episode draws it. Then its former `last_drawn`, in case it is never asked."""


class Precedent(Base):
    """A host's ruling on an answer, which holds whenever that question is asked again."""

    __tablename__ = "precedents"
    question_id: Mapped[str] = mapped_column(primary_key=True)
    answer_key: Mapped[str] = mapped_column(primary_key=True)
    right: Mapped[bool]
