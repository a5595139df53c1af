"""Having a show open each episode as the last becomes final."""

import re
from datetime import timedelta

from bot.commands.arguments import take_length, without_filler
from bot.commands.command import Who, host_command
from bot.commands.host.episode_words import only_show, take_pace
from bot.commands.order import Declined, Order, answer
from bot.referee import league, lifecycle
from bot.referee.episodes import under_way
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.show import Show

_WEEK = timedelta(weeks=1)
_PERIODS = {"daily": "1 day", "weekly": "1 week", "fortnightly": "2 weeks", "fortnight": "2 weeks"}


@host_command("schedule", "episodes", Who.ANY_HOST)
def schedule(work: Work, order: Order) -> Json:
    """As in "net-poker express after 3 days", "quiz weekly" or "quiz off". Bare, it tells."""
    words, off = re.subn(r"(?i)\boff\b", " ", order.words)
    if (without_filler(words) or off) and not words.endswith("?"):
        words, pace = take_pace(words)
        show, length, periodic = _timing(work, words)
        lifecycle.set_schedule(work, show.name, None if off else length, pace, periodic)
    running = {episode.show for episode in under_way(work) if not episode.exhibition}
    running |= {timer.episode.show for timer in lifecycle.next_episode_timers(work)}
    shows = [
        {
            "show": name,
            "rest": rest,
            "running": name in running,
            "periodic": league.league_row(work, name).periodic,
            "express": league.league_row(work, name).pace == "express",
        }
        for name, rest in lifecycle.schedule(work).items()
    ]
    return answer("schedule", shows=shows)


def _timing(work: Work, words: str) -> tuple[Show, timedelta, bool]:
    """The show, a length of time, and whether that runs from one opening to the next.

    A show for everyone is weekly unless the host says otherwise.
    """
    words = re.sub(
        rf"(?i)\b({'|'.join(_PERIODS)})\b", lambda m: f"every {_PERIODS[m[0].lower()]}", words
    )
    words = re.sub(r"(?i)\b(?:every|each|once a) (day|week)\b", r"every 1 \1", words)
    words, every = re.subn(r"(?i)\bevery\b", " ", words)
    words, length = take_length(words)
    show = only_show(re.sub(r"(?i)\b(after|rest|with)\b", " ", words))
    if every and not length:
        raise Declined("how_long")
    if not length and show.casting(work.config.settings(show)).is_open:
        return show, _WEEK, True
    return show, length, bool(every)
