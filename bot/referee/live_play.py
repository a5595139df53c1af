"""The live pace gives minutes for a move, so it cannot go on without a daemon."""

from bot.mail.outbox import tell_hosts
from bot.referee import timers
from bot.referee.episodes import under_way
from bot.store.work import Work


def end_live_play(work: Work) -> None:
    """Each live episode gets the usual times afresh. A reminder gives the new deadline."""
    for episode in [episode for episode in under_way(work) if episode.live]:
        episode.live, now = False, episode.paused_at or work.now
        for timer in timers.timers_of(episode, "qualifying", "reply", "ruling", "protest"):
            timer.allowed = getattr(work.config.play, timer.purpose)
            if timer.due_at:
                timers.move(work, timer, max(timer.due_at, timers.due_if_started(work, timer, now)))
                timer.remind_at = timer.remind_at and now
        if not episode.parent:
            tell_hosts(work, "no_longer_live", episode)
