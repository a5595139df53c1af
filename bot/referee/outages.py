"""Extends deadlines after a stop, an outage or a jump of the clock, so that no player loses."""

from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import contains_eager

from bot.mail.outbox import tell_hosts
from bot.referee import timers
from bot.referee.episodes import awaited, latest_step
from bot.store import single_runs
from bot.store.models import QUEUED, Episode, OutboxRow, Timer
from bot.store.work import Work

_SMALLEST_JUMP = timedelta(seconds=20)
_ALWAYS_TOLD = timedelta(hours=1)


def _running(work: Work) -> list[Timer]:
    found = select(Timer).join(Episode).where(Episode.paused_at.is_(None))
    found = found.where(Timer.due_at.is_not(None)).options(contains_eager(Timer.episode))
    return [timer for timer in work.db.scalars(found) if timer.purpose not in ("settle", "next")]


def after_a_break(
    work: Work, last_read: datetime, read_at: datetime, down_since: datetime | None
) -> None:
    """`down_since` is when the mailbox was first found to be out of reach, if it was."""
    if last_read - read_at > _SMALLEST_JUMP:
        _move_deadlines_back(work, last_read - read_at)
    elif single_runs.explain_absence(work, last_read):
        # A laptop is often offline for a run, so that is news only if a deadline has moved.
        if down_since and (moved := _make_up_for(work, down_since, read_at, mail_may_be_late=True)):
            _tell(work, "outage", down_since, moved)
    elif last_read < read_at:
        moved = _make_up_for(work, last_read, read_at, mail_may_be_late=down_since is not None)
        _tell(work, "outage", last_read, moved)


def after_a_jump(work: Work, read_at: datetime, jump: timedelta) -> None:
    """Adjusts deadlines after the clock was set by `jump` since the mailbox was last read."""
    if jump > _SMALLEST_JUMP and not single_runs.are_in_use(work):  # whose machine may sleep
        moved = _make_up_for(work, read_at - jump, read_at, mail_may_be_late=True)
        _tell(work, "clock", read_at - jump, moved)
    elif jump < -_SMALLEST_JUMP:
        _move_deadlines_back(work, -jump)


def _make_up_for(work: Work, since: datetime, back_at: datetime, mail_may_be_late: bool) -> int:
    """A deadline that has passed or drawn near meanwhile gets back the time that it had left.

    That is only if somebody could have lost: mail that reached the mailbox counts in any case.
    Returns how many moved.
    """
    lost, moved = work.now - since, 0
    for timer in _running(work):
        assert timer.due_at
        near = timer.due_at - work.now < timer.allowed * timers.REMINDER_AT
        if not (near and timer.due_at > since and timers.is_a_real_delay(timer, lost)):
            continue
        at_risk = (
            mail_may_be_late
            or _mail_was_missed(work, timer, since)
            or _was_answered_late(work, timer, back_at)
        )
        left = timer.due_at - since
        if at_risk and _is_awaited(work, timer) and timers.make_up_once(work, timer, left):
            timer.remind_at = work.now if timer.purpose in timers.REMINDED else None
            moved += 1
    return moved


def _tell(work: Work, cause: str, since: datetime, moved: int) -> None:
    if work.now - since > _ALWAYS_TOLD or moved:
        tell_hosts(work, "time_lost", cause=cause, since=since, until=work.now, moved=moved)


def _is_awaited(work: Work, timer: Timer) -> bool:
    step = latest_step(work, timer.episode)
    return timer.seat is None or (step is not None and timer.seat in awaited(step))


def _mail_was_missed(work: Work, timer: Timer, since: datetime) -> bool:
    """Whether its reminder, or the result that may be protested, was not sent in time."""
    if timer.purpose != "protest":
        return timer.remind_at is not None
    unsent = select(OutboxRow.id).filter_by(episode_id=timer.episode_id, template="turn")
    late = (OutboxRow.state == QUEUED) | (OutboxRow.sent_at > since)
    return work.db.scalar(unsent.where(late).limit(1)) is not None


def _was_answered_late(work: Work, timer: Timer, back_at: datetime) -> bool:
    """Whether we were late to refuse a reply that its writer could have sent again."""
    if timer.purpose == "ruling":
        writers = list(work.config.bot.hosts)
    else:
        seats = timer.episode.seats
        writers = [seat.person.address for seat in seats if timer.seat in (None, seat.seat)]
    answers = select(OutboxRow.id).where(
        OutboxRow.recipient.in_(writers),
        OutboxRow.written_at >= back_at,
        OutboxRow.template != "receipt",  # a late receipt has already extended the deadline
    )
    return work.db.scalar(answers.limit(1)) is not None


def _move_deadlines_back(work: Work, by: timedelta) -> None:
    """Moves deadlines back after a large step back, which would otherwise stall play."""
    moved = 0
    for timer in work.db.scalars(select(Timer).where(Timer.due_at.is_not(None))):
        assert timer.due_at
        if by > timer.allowed and not timer.episode.paused_at:
            earliest = min(timer.due_at, work.now + timer.allowed)
            timers.move(work, timer, max(timer.due_at - by, earliest))
            moved += 1
    waiting = update(OutboxRow).where(OutboxRow.state == QUEUED, OutboxRow.try_at > work.now)
    work.db.execute(waiting.values(try_at=work.now))
    digest = work.recall("digest")
    if digest and datetime.fromisoformat(digest["period"]) > work.now + timedelta(days=1):
        work.remember("digest", **digest | {"period": work.now.isoformat()})
    if by > _ALWAYS_TOLD:
        tell_hosts(work, "clock_back", seconds=int(by.total_seconds()) // 60 * 60, moved=moved)
