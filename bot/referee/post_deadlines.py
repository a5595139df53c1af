"""A deadline that a post states starts when the post has gone to everyone."""

from datetime import timedelta

from sqlalchemy import exists, select

from bot.referee import timers
from bot.store.models import QUEUED, OutboxRow, Post, Timer, Urgency
from bot.store.work import Work

_LONGEST_WAIT = timedelta(hours=1)
"""For a member's copy that their server keeps deferring."""


def start_deadlines(work: Work) -> None:
    waiting = select(Post, Timer).join(Timer).where(Timer.due_at.is_(None))
    for post, timer in work.db.execute(waiting).all():
        if not _is_going_out(work, post, timer):
            timers.start(work, timer)


def _is_going_out(work: Work, post: Post, timer: Timer) -> bool:
    patience = min(_LONGEST_WAIT, timer.allowed * timers.REMINDER_AT)
    awaited = (
        (OutboxRow.attempts == 0)
        | (OutboxRow.urgency != Urgency.POST)
        | (OutboxRow.written_at > work.now - patience)
    )
    queued = exists().where(OutboxRow.post_id == post.id, OutboxRow.state == QUEUED, awaited)
    return bool(work.db.scalar(select(queued)))
