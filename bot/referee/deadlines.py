"""What happens when a deadline, or the reminder before it, falls due."""

from datetime import datetime, timedelta

from bot.referee import (
    dockets,
    lifecycle,
    playing_hosts,
    qualifying,
    sitting_out,
    steps,
    timers,
    turns,
)
from bot.referee.episodes import latest_step
from bot.store import single_runs
from bot.store.models import Timer
from bot.store.work import Work

_LEAST_NOTICE = timedelta(minutes=5)


def act_on_deadlines(work: Work, drained_at: datetime, remind: bool = True) -> None:
    """Acts on what was due by `drained_at`, up to which all mail has been handled."""
    _notice_playing_hosts(work)
    while timer := timers.next_due(work, drained_at):
        with steps.guarded(work, timer.episode):
            _expire(work, timer)
    if remind:
        _send_reminders(work, drained_at)
    sitting_out.drop_ended(work)


def _send_reminders(work: Work, drained_at: datetime) -> None:
    """A single run may come so near the deadline that a reminder would be of no use."""
    for timer in timers.reminders_due(work, drained_at):
        assert timer.due_at
        timer.remind_at, left = None, timer.due_at - work.now
        if left >= min(_LEAST_NOTICE, timer.allowed / 10) or not single_runs.are_in_use(work):
            with steps.guarded(work, timer.episode):
                _remind(work, timer)


def _notice_playing_hosts(work: Work) -> None:
    """Catches a player who became a host in mid-play, by a new config or a linked address."""
    hosts = work.config.bot.hosts
    for episode in dict.fromkeys(e for host in hosts for e in playing_hosts.played_by(work, host)):
        if episode.phase == "playing" and not episode.paused_at:
            playing_hosts.declare(work, episode)
            step = latest_step(work, episode)
            if step and step.state == "held" and not playing_hosts.impartial(work, episode):
                with steps.guarded(work, episode):
                    steps.release(work, step, {})


def _expire(work: Work, timer: Timer) -> None:
    step = latest_step(work, timer.episode)
    match timer.purpose:
        case "qualifying":
            qualifying.close_entries(work, timer.episode)
        case "protest":
            lifecycle.finalize(work, timer.episode)
        case "next":
            lifecycle.open_next(work, timer.episode)
        case "reply" if step:
            turns.run_out(work, step, timer)
        case "settle" if step:
            steps.close(work, step)
        case "ruling" if step:
            steps.release(work, step, {})
        case _:
            raise ValueError(f"a {timer.purpose} deadline has no step")


def _remind(work: Work, timer: Timer) -> None:
    step = latest_step(work, timer.episode)
    if step and timer.purpose == "ruling":
        dockets.ask_hosts(work, step, reminder=True)
    elif step:
        turns.remind(work, step, timer)
