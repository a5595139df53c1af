"""Mail in and out, and the tokens that tie the two together."""

from datetime import datetime, timedelta
from enum import IntEnum
from typing import Any, ClassVar, Final, Literal

from sqlalchemy import ForeignKey, Index, false, func, select
from sqlalchemy.orm import Mapped, MappedSQLExpression, column_property, mapped_column, relationship

from bot.store.models.audience import Post
from bot.store.models.base import Base
from bot.store.models.episodes import Episode, StepRow, Timer

TOKEN_LIFE = timedelta(days=30)
"""Of a token that belongs to no step: a host's, or one about a person's own details."""
QUEUED: Final = "owed"
"""The stored state of a mail that has yet to be sent."""
Proof = Literal["mail", "address", "none"]
"""What has proved itself: this very mail, or only its sender's address by an earlier one."""


class Urgency(IntEnum):
    QUESTION = 0
    """It starts a clock, or is for the host."""
    PLAY = 1
    COURTESY = 2
    CROWD = 3
    """To one of what may be thousands of players, such as a quiz's receipt."""
    POST = 4
    """A direct member's copy of a post, or their welcome."""


class Token(Base):
    """Ties a reply to what it answers."""

    __tablename__ = "tokens"
    __table_args__ = (Index(None, "episode_id", "address"), Index(None, "step_id", "address"))
    token: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[Literal["public", "entrant", "player", "person", "desk"]]
    address: Mapped[str | None]
    """The only sender who may use it. None for a list post's."""
    episode_id: Mapped[int | None] = mapped_column(ForeignKey("episodes.id"))
    step_id: Mapped[int | None] = mapped_column(ForeignKey("steps.id"))
    issued_at: Mapped[datetime]
    pending: Mapped[dict[str, Any] | None]
    """What a reply of "confirm" would do. A release that changes its shape clears it."""
    correspondent_id: Mapped[int | None]
    """The person whose exchange with the hosts its mail is a part of, on either side."""
    unreadable: Mapped[int] = mapped_column(default=0, server_default="0")
    """How many replies to it could not be read."""
    episode: Mapped[Episode | None] = relationship()
    step: Mapped[StepRow | None] = relationship(back_populates="tokens")


class InboxRow(Base):
    __tablename__ = "inbox"
    __table_args__ = (
        Index(None, "state", "stranger", "arrived_at", "id"),
        Index(None, "sender", "state", "arrived_at"),
        Index(None, "proof", "arrived_at"),
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    """Rises with the UID."""
    fingerprint: Mapped[str] = mapped_column(unique=True)
    sender: Mapped[str]
    stranger: Mapped[bool] = mapped_column(default=False)
    """Nobody knew its sender, or they are one of a crowd. Such mail waits behind the rest."""
    proof: Mapped[Proof | None]
    """Set once it is answered, or when the host vouches for it."""
    arrived_at: Mapped[datetime]
    size: Mapped[int]
    state: Mapped[Literal["new", "helpful", "unhelpful", "ignored", "set_aside"]]
    note: Mapped[str | None]
    """Why it was ignored or set aside."""
    passed_on: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its words went to the hosts."""
    raw: Mapped[bytes] = mapped_column(deferred=True)


class OutboxRow(Base):
    """An outgoing mail. It is worded when it is sent, so that its deadline is true."""

    __tablename__ = "outbox"
    __table_args__ = (
        Index(None, "state", "urgency", "id"),
        Index(None, "post_id", "state"),
        {"sqlite_autoincrement": True},
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    """Never reused, since a row may be deleted while its mail is on the way."""
    message_id: Mapped[str] = mapped_column(index=True, insert_sentinel=True)
    """As the sentinel, it lets a batch of rows be inserted in one statement."""
    recipient: Mapped[str] = mapped_column(index=True)
    in_reply_to: Mapped[str | None]
    token: Mapped[str | None] = mapped_column(ForeignKey("tokens.token"), index=True)
    episode_id: Mapped[int | None] = mapped_column(ForeignKey("episodes.id"))
    timer_id: Mapped[int | None] = mapped_column(
        ForeignKey("timers.id", ondelete="SET NULL"), index=True
    )
    post_id: Mapped[int | None]
    """The post that it is a copy of, whose facts lie under its own."""
    template: Mapped[str]
    facts: Mapped[dict[str, Any]]
    subject: Mapped[str | None]
    text: Mapped[str | None]
    text_checksum: Mapped[str | None]
    """A member's copy keeps no text of its own, but names a `PostText`."""
    state: Mapped[Literal["owed", "sent", "failed", "bounced", "set_aside"]] = mapped_column(
        default=QUEUED
    )
    urgency: Mapped[int]
    written_at: Mapped[datetime]
    sent_at: Mapped[datetime | None] = mapped_column(index=True)
    try_at: Mapped[datetime]
    attempts: Mapped[int] = mapped_column(default=0)
    note: Mapped[str | None]
    """Why the last attempt failed."""
    episode: Mapped[Episode | None] = relationship()
    timer: Mapped[Timer | None] = relationship()
    post: Mapped[Post | None] = relationship(primaryjoin="foreign(OutboxRow.post_id) == Post.id")
    earlier: ClassVar[MappedSQLExpression[int]]
    """How many such mails have had this token."""

    @property
    def is_for_a_member(self) -> bool:
        """A direct member's copy of a post, or their welcome."""
        return self.urgency == Urgency.POST

    @property
    def all_facts(self) -> dict[str, Any]:
        return self.post.facts | self.facts if self.post else self.facts


_other = OutboxRow.__table__.alias().c
OutboxRow.earlier = column_property(
    select(func.count())
    .where(_other.token == OutboxRow.token, _other.template == OutboxRow.template)
    .where(_other.id < OutboxRow.id)
    .correlate(OutboxRow)
    .scalar_subquery(),
    deferred=True,
    expire_on_flush=False,
)
