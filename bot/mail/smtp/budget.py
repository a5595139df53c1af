"""Keeping within a provider's sending limits, with questions ahead of courtesies and posts."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import inf

from sqlalchemy import func, select
from sqlalchemy.orm import joinedload, undefer

from bot.mail.inbox import BATCH, SMALL_BATCH
from bot.store.models import QUEUED, OutboxRow, Urgency
from bot.store.work import Work

_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
_SHARE_OF_A_DAY = {Urgency.QUESTION: 1.0, Urgency.PLAY: 0.9, Urgency.COURTESY: 0.7}
"""The rest of the day's budget is kept for more urgent mail."""
_SHARE_FOR_POSTS = 0.5
"""Of every limit, or mail to many would keep a player waiting for the next minute or hour."""


def _limits(work: Work, urgency: Urgency) -> list[tuple[timedelta, int]]:
    budget = work.config.delivery
    limits = {_MINUTE: budget.per_minute, _HOUR: budget.per_hour, _DAY: budget.per_day}
    shares = dict.fromkeys(limits, _SHARE_FOR_POSTS)
    if urgency < Urgency.CROWD:
        shares = {_MINUTE: 1, _HOUR: 1, _DAY: _SHARE_OF_A_DAY[urgency]}
    return [(span, max(int(most * shares[span]), 1)) for span, most in limits.items() if most]


def wait_for_posts(work: Work, copies: int, idle: bool = False) -> timedelta:
    """The longest that the budget may keep the last of them. `idle` is as if nothing had gone."""
    waits = [timedelta()]
    for window, most in _limits(work, Urgency.POST):
        used = 0 if idle else min(_count_within(work, window), most)
        waits.append(window * ((used + copies - 1) // most))
    return max(waits)


def _count_within(work: Work, window: timedelta) -> int:
    lately = select(func.count()).where(OutboxRow.sent_at.between(work.now - window, work.now))
    return work.db.execute(lately).scalar_one()


def _sent_within(work: Work, window: timedelta) -> Sequence[datetime]:
    """Newest first."""
    lately = select(OutboxRow.sent_at).where(OutboxRow.sent_at.between(work.now - window, work.now))
    return [at for at in work.db.scalars(lately.order_by(OutboxRow.sent_at.desc())) if at]


def next_to_send(work: Work) -> list[OutboxRow]:
    """The most urgent mail that the budget has room for, in the order written, but posts last."""
    rows = work.db.scalars(
        select(OutboxRow)
        .filter_by(state=QUEUED)
        # A first attempt never waits for its time, which a clock put back would delay.
        .where((OutboxRow.attempts == 0) | (OutboxRow.try_at <= work.now))
        .order_by(OutboxRow.urgency, OutboxRow.id)
        .limit(BATCH)
        # Loading what wording needs by the batch saves over a tenth of a backlog's time.
        .options(undefer(OutboxRow.earlier), joinedload(OutboxRow.timer))
        .options(joinedload(OutboxRow.episode))
    ).all()
    rows = _before_a_crowd(rows)
    room = {urgency: _room(work, Urgency(urgency)) for urgency in {row.urgency for row in rows}}
    fitting = (row for n, row in enumerate(rows) if n < room[row.urgency])
    return sorted(fitting, key=lambda row: (row.is_for_a_member, row.id))


def _before_a_crowd(rows: Sequence[OutboxRow]) -> Sequence[OutboxRow]:
    """A crowd's mail is slow to word, so it goes apart from the rest, and a little at a time."""
    urgent = [row for row in rows if row.urgency < Urgency.CROWD]
    if any(row.urgency == Urgency.CROWD for row in rows):
        return urgent or rows[:SMALL_BATCH]
    return rows


def _room(work: Work, urgency: Urgency) -> float:
    left = (most - _count_within(work, window) for window, most in _limits(work, urgency))
    return min(left, default=inf)


def next_attempt(work: Work) -> datetime | None:
    soonest = select(OutboxRow.urgency, func.min(OutboxRow.try_at)).filter_by(state=QUEUED)
    found = work.db.execute(soonest.group_by(OutboxRow.urgency)).all()
    return min(
        (max([at, *_room_at(work, Urgency(urgency))]) for urgency, at in found), default=None
    )


def _room_at(work: Work, urgency: Urgency) -> list[datetime]:
    """For each limit that has been reached, when it will have room again."""
    limits = ((_sent_within(work, window), window, most) for window, most in _limits(work, urgency))
    return [sent[most - 1] + window for sent, window, most in limits if len(sent) >= most]
