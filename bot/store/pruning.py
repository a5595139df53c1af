"""Erases the text of old mail. The rows stay: a fingerprint keeps a mail from counting twice."""

from datetime import datetime, timedelta

from sqlalchemy import Text, cast, delete, or_, select, update

from bot.store.models import (
    QUEUED,
    TOKEN_LIFE,
    UNDER_WAY,
    Episode,
    InboxRow,
    OutboxRow,
    Post,
    PostText,
    Token,
)
from bot.store.work import Work

_EVERY = timedelta(days=1)
_UNHANDLED = InboxRow.state.in_(("new", "set_aside"))


def prune(work: Work) -> None:
    """At most once a day. Otherwise it costs one look-up."""
    if work.is_first_in(_EVERY, "pruned"):
        before = work.now - work.config.bot.keep_mail
        _prune_received(work, before)
        _prune_sent(work, before)
        blank_spent_posts(work, before)


def _prune_received(work: Work, before: datetime) -> None:
    old = update(InboxRow).where(InboxRow.arrived_at < before, ~_UNHANDLED, InboxRow.raw != b"")
    work.db.execute(old.values(raw=b"").execution_options(synchronize_session=False))


def _prune_sent(work: Work, before: datetime) -> None:
    """What we sent tells a reply from its quotes, so it stays while a reply can count."""
    unfinished = select(Episode.id).where(Episode.phase.in_(UNDER_WAY))
    live = select(Token.token).where(
        Token.episode_id.in_(unfinished)
        | (Token.role.in_(("desk", "person")) & (Token.issued_at > work.now - TOKEN_LIFE))
    )
    old = update(OutboxRow).where(
        OutboxRow.state.in_(("sent", "bounced", "failed")),
        OutboxRow.written_at < before,
        or_(OutboxRow.sent_at.is_(None), OutboxRow.sent_at < before),
        or_(
            OutboxRow.text.is_not(None),
            OutboxRow.text_checksum.is_not(None),
            cast(OutboxRow.facts, Text) != "{}",
        ),
        or_(OutboxRow.token.is_(None), OutboxRow.token.not_in(live)),
        OutboxRow.recipient.not_in(select(InboxRow.sender).where(_UNHANDLED)),
    )
    blank = old.values(subject=None, text=None, text_checksum=None, facts={})
    work.db.execute(blank.execution_options(synchronize_session=False))
    in_use = select(OutboxRow.text_checksum).where(OutboxRow.text_checksum.is_not(None))
    work.db.execute(delete(PostText).where(PostText.checksum.not_in(in_use)))


def blank_spent_posts(work: Work, before: datetime) -> None:
    """A post keeps its facts while a copy may yet be worded, as for a member who joins late."""
    unsent = select(OutboxRow.id).where(OutboxRow.state.in_((QUEUED, "set_aside")))
    spent = Post.timer_id.is_(None) & ~unsent.where(OutboxRow.post_id == Post.id).exists()
    old = update(Post).where(Post.written_at <= before, cast(Post.facts, Text) != "{}", spent)
    work.db.execute(old.values(facts={}).execution_options(synchronize_session="fetch"))
