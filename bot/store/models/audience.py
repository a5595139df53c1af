"""The direct members, and the posts that go to them."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.store.models.base import Base
from bot.store.models.episodes import Episode, StepRow, Timer
from bot.store.models.people import Person

MemberState = Literal["active", "suspended", "left"]
PostKind = Literal["call", "news", "round", "digest", "word"]
"""`call` invites entries or answers, `round` is a round post or a home game, `word` is a host's own
message, and `news` is any other post but the digest."""
ANY_TOKEN = "{token}"
"""Stands in a `PostText` for each copy's own."""


class Member(Base):
    """Somebody who gets posts as their own mail, or once did."""

    __tablename__ = "members"
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    state: Mapped[MemberState]
    watcher: Mapped[bool] = mapped_column(default=False)
    """They are on the outside list, and get only round posts and home games directly."""
    digest_only: Mapped[bool] = mapped_column(default=False)
    added_by: Mapped[str | None]
    """A host's address, or "shell". None if they joined by themselves."""
    added_at: Mapped[datetime]
    changed_at: Mapped[datetime]
    """When the state last changed."""
    leave_key: Mapped[str] = mapped_column(unique=True)
    """The secret in their `List-Unsubscribe`. It is in no subject or body, so in no forward."""
    bounce: Mapped[str | None]
    """The server's words, while they are suspended."""
    unreported: Mapped[bool] = mapped_column(default=False, index=True)
    """They are suspended, and the hosts have yet to be told."""
    person: Mapped[Person] = relationship(lazy="joined")


class Post(Base):
    """What all the copies of a post share. Each copy is a row of the outbox."""

    __tablename__ = "posts"
    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[PostKind]
    template: Mapped[str]
    facts: Mapped[dict[str, Any]]
    episode_id: Mapped[int | None] = mapped_column(ForeignKey("episodes.id"))
    step_id: Mapped[int | None] = mapped_column(ForeignKey("steps.id"))
    """The step that a reply answers, which may be of another episode: a home game."""
    timed: Mapped[bool]
    """It states a deadline. Once that timer has gone, so has the point of the post."""
    timer_id: Mapped[int | None] = mapped_column(
        ForeignKey("timers.id", ondelete="SET NULL"), index=True
    )
    without: Mapped[list[Any]]
    """The ids of the people who are not to get a copy."""
    written_at: Mapped[datetime]
    episode: Mapped[Episode | None] = relationship()
    step: Mapped[StepRow | None] = relationship()
    timer: Mapped[Timer | None] = relationship()


class PostText(Base):
    """The words of all the copies that differ only in their token."""

    __tablename__ = "post_texts"
    checksum: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]
