"""People, and the leagues that they play in."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ForeignKey, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from bot import addresses
from bot.store.models.base import Base
from rules.engine.log import Pace


class _Addressed:
    mailbox: Mapped[str] = mapped_column(index=True, server_default="")
    """The same for all addresses that reach one reader."""

    @validates("address")
    def _note_mailbox(self, _: str, address: str) -> str:
        self.mailbox = addresses.mailbox(address)
        return address


class Person(_Addressed, Base):
    __tablename__ = "people"
    id: Mapped[int] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    timezone: Mapped[str | None]
    away_since: Mapped[datetime | None]
    away_until: Mapped[datetime | None]
    subscribed: Mapped[bool] = mapped_column(default=True)
    banned: Mapped[bool] = mapped_column(default=False)
    receipts: Mapped[bool] = mapped_column(default=True, server_default=true())
    """Whether they want one for a move that was sure and complete."""
    proved: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The address is known to be theirs: by a personal token, a DMARC pass or the host's word."""
    endings: Mapped[dict[str, Any] | None]
    """Checksums of the last lines of their latest mails, by which their signature is known."""

    @property
    def may_play(self) -> bool:
        return self.subscribed and not self.banned


class Alias(_Addressed, Base):
    """A second address that a person may write from. We never write to it."""

    __tablename__ = "aliases"
    address: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    person: Mapped[Person] = relationship(lazy="joined")


class CareerRow(Base):
    __tablename__ = "careers"
    show: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    career: Mapped[dict[str, Any]]
    person: Mapped[Person] = relationship(lazy="joined")


class LeagueRow(Base):
    """What a show keeps from one episode to the next, apart from its players' careers."""

    __tablename__ = "leagues"
    show: Mapped[str] = mapped_column(primary_key=True)
    jackpot: Mapped[int | None]
    carried: Mapped[dict[str, Any]] = mapped_column(default=dict)
    rest: Mapped[timedelta | None]
    """From one episode's end until the next opens by itself. None if only a host opens one."""
    periodic: Mapped[bool] = mapped_column(default=False, server_default=false())
    """If so, `rest` runs from one episode's opening instead."""
    pace: Mapped[Pace] = mapped_column(default="written")
    """Of the episodes that open by themselves."""
