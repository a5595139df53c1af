"""What happens when a deadline, or the reminder before it, falls due."""

from datetime import datetime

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
from bot.store.models import Timer
from bot.store.work import Work


def act_on_deadlines(work: Work, drained_at: datetime) -> None:
    """Acts on what was due by `drained_at`, up to which all mail has been handled."""
    _notice_playing_hosts(work)
    while timer := timers.next_due(work, drained_at):
        with steps.guarded(work, timer.episode):
            _expire(work, timer)
    for timer in timers.reminders_due(work, drained_at):
        timer.remind_at = None
        with steps.guarded(work, timer.episode):
            _remind(work, timer)
    sitting_out.drop_ended(work)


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
