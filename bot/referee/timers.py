"""Deadlines. They live in the database; the scheduler only wakes the daemon to look at them."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import exists, select
from sqlalchemy.orm import InstrumentedAttribute

from bot.config.sections import Times
from bot.referee.episodes import seat_at
from bot.store import single_runs
from bot.store.models import QUEUED, Episode, OutboxRow, PausedFor, Purpose, SeatRow, Timer
from bot.store.work import Work

REMINDED = ("reply", "ruling")
REMINDER_AT = 1 / 4  # of the time allowed, before the deadline
_PROMPTLY = timedelta(minutes=5)
_AT_DEADLINE_HOUR = ("qualifying", "reply", "ruling")


def times(work: Work, episode: Episode) -> Times:
    return work.config.live if episode.live else work.config.play


def set_timer(
    work: Work,
    episode: Episode,
    purpose: Purpose,
    allowed: timedelta | None = None,
    seat: int | None = None,
) -> Timer:
    """Adds a timer that waits for `start`. The time allowed defaults to the config's."""
    if allowed is None:
        allowed = getattr(times(work, episode), purpose)
    episode.timers.append(timer := Timer(purpose=purpose, seat=seat, allowed=allowed))
    return timer


def drop(work: Work, *dropped: Timer) -> None:
    work.db.flush()  # store any mail that refers to one, so that its link is cleared
    for timer in dropped:
        timer.episode.timers.remove(timer)
    work.db.flush()


def start(work: Work, timer: Timer, at: datetime | None = None) -> None:
    """Starts a timer at `at` or now, or at the pause if its episode is paused."""
    if timer.due_at is None:
        at = min(filter(None, (at or work.now, timer.episode.paused_at)))
        move(work, timer, due_if_started(work, timer, at))


def due_if_started(work: Work, timer: Timer, at: datetime) -> datetime:
    """The deadline if it started at `at`, or when its player is back from being away."""
    if timer.seat and not timer.episode.live:
        at = max(at, seat_at(timer.episode, timer.seat).person.away_until or at)
    return _at_deadline_hour(work, timer, at + timer.allowed)


def _at_deadline_hour(work: Work, timer: Timer, due: datetime) -> datetime:
    """Rounds a deadline up to the config's `deadline_at`, if that applies."""
    hour, zone = work.config.play.deadline_at, work.config.bot.zone
    if hour is None or timer.purpose not in _AT_DEADLINE_HOUR or timer.episode.live:
        return due
    day = due.astimezone(zone).date()
    moments = (datetime.combine(day + timedelta(n), hour, zone).astimezone(UTC) for n in (0, 1))
    return next(moment for moment in moments if moment >= due)


def move(work: Work, timer: Timer, due_at: datetime) -> None:
    at = due_at - timer.allowed * REMINDER_AT
    reminded = timer.purpose in REMINDED and not timer.episode.live and _has_players(work, timer)
    timer.due_at = due_at
    timer.remind_at = at if reminded and at > (timer.episode.paused_at or work.now) else None


def _has_players(work: Work, timer: Timer) -> bool:
    """Only those in the game are reminded, and never all who might enter."""
    if timer.purpose != "reply" or timer.seat:
        return True
    seated = exists().where(SeatRow.episode_id == timer.episode.id, SeatRow.admitted)
    return bool(work.db.scalar(select(seated)))


def is_a_real_delay(timer: Timer, delay: timedelta) -> bool:
    return delay > min(_PROMPTLY, timer.allowed * REMINDER_AT)


def give_back(work: Work, timer: Timer, left: timedelta) -> None:
    """Make sure that this much is left, though never more than it began with."""
    if timer.due_at and not timer.episode.paused_at:
        due = _at_deadline_hour(work, timer, work.now + min(left, timer.allowed))
        timer.due_at = max(timer.due_at, due)


def make_up_once(work: Work, timer: Timer, left: timedelta) -> bool:
    """Gives back time lost to an outage: only once, or a machine often off would never finish.

    Returns whether the deadline moved.
    """
    if timer.given_back:
        return False
    before = timer.due_at
    give_back(work, timer, left)
    timer.given_back = timer.due_at != before
    return timer.given_back


def make_up_for_late_answer(work: Work, timer: Timer | None, arrived_at: datetime) -> None:
    """Gives the writer of a reply that we answered late the time they had left to correct it.

    Single runs answer everything late, so they move only a deadline that is near or past.
    """
    if timer is None or timer.due_at is None or arrived_at >= timer.due_at:
        return
    if is_a_real_delay(timer, work.now - arrived_at) or timer.due_at <= work.now:
        left = timer.due_at - arrived_at
        if single_runs.are_in_use(work):
            left = min(left, timer.allowed * REMINDER_AT)
        make_up_once(work, timer, left)


def settle_by_the_deadline(work: Work, closing: Timer, arrived_at: datetime) -> None:
    """A single run that comes after the deadline must not reopen it for corrections."""
    deadlines = [timer.due_at for timer in timers_of(closing.episode, "reply") if timer.due_at]
    if (
        closing.due_at
        and deadlines
        and max(deadlines) < closing.due_at
        and single_runs.are_in_use(work)
    ):
        closing.due_at = min(closing.due_at, max(arrived_at + closing.allowed, *deadlines))


def extend(work: Work, timer: Timer, by: timedelta) -> None:
    """Adds time to the deadline, or from now if that has passed."""
    if timer.due_at is None:
        timer.allowed += by
    else:
        move(work, timer, max(timer.due_at, timer.episode.paused_at or work.now) + by)


def timers_of(episode: Episode, *purposes: Purpose) -> list[Timer]:
    return [timer for timer in episode.timers if not purposes or timer.purpose in purposes]


def find_timer(episode: Episode, purpose: Purpose, seat: int | None = None) -> Timer | None:
    return next((timer for timer in timers_of(episode, purpose) if timer.seat == seat), None)


def shared_timer(episode: Episode) -> Timer | None:
    """That of an open step whose players all have one deadline."""
    return find_timer(episode, "reply")


def entry_timer(episode: Episode) -> Timer | None:
    """The deadline of someone who has no seat yet."""
    return find_timer(episode, "qualifying") or shared_timer(episode)


def stated(work: Work, timer: Timer | None) -> str | None:
    """A deadline for a mail to state, if it is to neither start nor hold up that deadline."""
    if timer is None or timer.episode.paused_at:
        return None
    return (timer.due_at or due_if_started(work, timer, work.now)).isoformat()


def clear_timers(work: Work, episode: Episode) -> None:
    drop(work, *episode.timers)


def pause(work: Work, episode: Episode, reason: PausedFor, at: datetime | None = None) -> None:
    episode.paused_at = episode.paused_at or min(at or work.now, work.now)
    episode.paused_for = reason


def unpause(work: Work, episode: Episode) -> None:
    """Resumes an episode, with the time that each deadline had left."""
    lost = work.now - (episode.paused_at or work.now)
    episode.paused_at = episode.paused_for = None
    for timer in timers_of(episode):
        timer.due_at = timer.due_at and _at_deadline_hour(work, timer, timer.due_at + lost)
        timer.remind_at = timer.remind_at and timer.remind_at + lost


# A deadline waits for any mail of ours that its player needs, such as a reminder or a refusal.
_RUNNING = Episode.paused_at.is_(None) & ~exists().where(
    OutboxRow.timer_id == Timer.id, OutboxRow.state == QUEUED, OutboxRow.template != "entry"
)


def next_due(work: Work, by: datetime) -> Timer | None:
    """The earliest deadline that had passed by then."""
    running = select(Timer).join(Episode).where(_RUNNING, Timer.due_at <= by)
    return work.db.scalar(running.order_by(Timer.due_at, Timer.id).limit(1))


def reminders_due(work: Work, by: datetime) -> list[Timer]:
    running = select(Timer).join(Episode).where(_RUNNING, Timer.remind_at <= by)
    return list(work.db.scalars(running.order_by(Timer.remind_at, Timer.id)))


def next_deadline(work: Work) -> datetime | None:
    return _soonest(work, Timer.due_at)


def first_passed(work: Work) -> datetime | None:
    """The earliest deadline, if it has passed."""
    due = next_deadline(work)
    return due if due and due <= work.now else None


def next_moment(work: Work) -> datetime | None:
    """When a deadline or a reminder is next due."""
    return min(filter(None, (next_deadline(work), _soonest(work, Timer.remind_at))), default=None)


def _soonest(work: Work, moment: InstrumentedAttribute[datetime | None]) -> datetime | None:
    running = select(moment).join(Episode).where(_RUNNING, moment.is_not(None))
    return work.db.scalar(running.order_by(moment).limit(1))
