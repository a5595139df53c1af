"""A deadline that a post states starts when the post has gone to everyone."""

from datetime import datetime, timedelta

from sqlalchemy import exists, select

from bot.mail.bounce_reports import names_a_sending_limit
from bot.referee import timers
from bot.store.models import QUEUED, OutboxRow, Post, Timer, Urgency
from bot.store.work import Work

_FOR_THEIR_SERVER, _FOR_OUR_LIMIT = timedelta(hours=1), timedelta(days=2)
"""How long a deadline waits for a member's copy that is being deferred, by the cause."""
_STEPS = 48


def is_stated_in_a_post(work: Work, timer: Timer) -> bool:
    """Then no other mail starts it, such as the receipt for an early entry."""
    stating = select(exists().where(Post.timer_id == timer.id))
    return timer.seat is None and bool(work.db.scalar(stating))


def start_deadlines(work: Work) -> None:
    waiting = work.db.execute(select(Post, Timer).join(Timer).where(Timer.due_at.is_(None))).all()
    held = {timer for post, timer in waiting if _is_going_out(work, post, timer)}
    for _, timer in waiting:
        if timer not in held:
            timers.start(work, timer)


def _is_going_out(work: Work, post: Post, timer: Timer) -> bool:
    queued = (OutboxRow.post_id == post.id) & (OutboxRow.state == QUEUED)
    untried_or_the_lists = (OutboxRow.attempts == 0) | (OutboxRow.urgency != Urgency.POST)
    if work.db.scalar(select(exists().where(queued, untried_or_the_lists))):
        return True
    causes = work.db.scalars(select(OutboxRow.note).where(queued).distinct()).all()
    patience = min(_FOR_THEIR_SERVER, timer.allowed * timers.REMINDER_AT)
    if any(names_a_sending_limit(cause or "") for cause in causes):
        patience = _FOR_OUR_LIMIT
    return bool(causes) and work.now - post.written_at < patience


def earliest_deadline(work: Work, post: Post, timer: Timer) -> datetime:
    """What a member's copy states. It moves on in steps, so that many copies share one text."""
    lag = (work.now - post.written_at) % (timer.allowed / _STEPS or timedelta.resolution)
    return timer.due_at or timers.due_if_started(work, timer, work.now - lag)
