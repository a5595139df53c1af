"""The record of what hosts have imported into a league, or corrected in it."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Base


class Correction(Base):
    __tablename__ = "corrections"
    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(index=True)
    host: Mapped[str | None]
    """None for the shell."""
    file: Mapped[str | None]
    """The sheet's name, or None for `set`."""
    show: Mapped[str]
    person_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"), index=True)
    """None for the show's jackpot or its next episode's number."""
    before: Mapped[dict[str, Any]]
    after: Mapped[dict[str, Any]]
