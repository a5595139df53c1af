"""Each show's seasons, and what each player did in them."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Base


class SeasonRow(Base):
    __tablename__ = "seasons"
    show: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str | None]
    episodes: Mapped[int]
    """How many have counted in it."""
    ended_at: Mapped[datetime | None]
    awaits_digest: Mapped[bool] = mapped_column(default=False)
    """It has ended, and no digest has said so yet."""


class SeasonScore(Base):
    __tablename__ = "season_scores"
    show: Mapped[str] = mapped_column(primary_key=True)
    season: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    played: Mapped[int]
    wins: Mapped[int]
    winnings: Mapped[int]
