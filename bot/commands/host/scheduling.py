"""Having a show open each episode as the last becomes final."""

import re

from bot.commands.arguments import take_length, without_filler
from bot.commands.command import Who, host_command
from bot.commands.host.episode_words import only_show, take_pace
from bot.commands.order import Order, answer
from bot.config.durations import DURATION
from bot.referee import league, lifecycle
from bot.referee.episodes import under_way
from bot.store.work import Work
from rules.engine.codec import Json


@host_command("schedule", "episodes", Who.ANY_HOST)
def schedule(work: Work, order: Order) -> Json:
    """As in "net-poker express after 3 days" or "net-poker off". Bare, or asked, it tells."""
    words, off = re.subn(r"(?i)\boff\b", " ", order.words)
    if (without_filler(words) or off) and not words.endswith("?"):
        words, pace = take_pace(words)
        show = only_show(re.sub(r"(?i)\b(after|rest|with)\b", " ", DURATION.sub(" ", words)))
        _, rest = take_length(order.words)
        lifecycle.set_schedule(work, show.name, None if off else rest, pace)
    running = {episode.show for episode in under_way(work) if not episode.exhibition}
    running |= {timer.episode.show for timer in lifecycle.next_episode_timers(work)}
    shows = [
        {
            "show": name,
            "rest": rest,
            "running": name in running,
            "express": league.league_row(work, name).pace == "express",
        }
        for name, rest in lifecycle.schedule(work).items()
    ]
    return answer("schedule", shows=shows)
