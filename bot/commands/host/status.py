"""Where every episode stands, for the host."""

from bot.commands.arguments import named_episodes
from bot.commands.command import Who, host_command
from bot.commands.host.health import health
from bot.commands.host.rounds import round_of
from bot.commands.order import Order, answer
from bot.referee import dockets, qualifying, timers
from bot.referee.episodes import awaited, episode_facts, latest_step, tally
from bot.referee.playing_hosts import played_by
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json, dump

_OPEN_TO_PLAYERS = (
    "episode", "paused_for", "step", "board", "waiting_for", "proposing", "unconfirmed", "due",
    "unsent", "round", "tally",
)  # fmt: skip


@host_command("status", "episodes", Who.HOST_IF_CHECKED, in_a_reply="", only_asks=True)
def status(work: Work, order: Order) -> Json:
    theirs = played_by(work, order.host)
    standings = [
        _for_a_player(_standing(work, episode)) if episode in theirs else _standing(work, episode)
        for episode in named_episodes(work, order.words)
    ]
    return answer("status", episodes=standings, health=health(work, reading=order.by_mail))


def _for_a_player(standing: Json) -> Json:
    """Only what the other players are told, the number of entrants, and that proposals wait."""
    hidden = {"entered": len(standing["entrants"]), "held": standing["docket"] is not None}
    return {key: standing[key] for key in _OPEN_TO_PLAYERS} | {"playing": hidden, "docket": None}


def status_for_a_monitor(work: Work) -> Json:
    """Only what stays the same from one release to the next."""
    episodes = [
        {key: standing["episode"][key] for key in ("show", "number", "phase")}
        | {"paused_for": standing["paused_for"], "deadline": standing["due"]}
        for standing in (_standing(work, e) for e in named_episodes(work, "") if not e.is_home_game)
    ]
    return dump(health(work) | {"episodes": episodes})


def _standing(work: Work, episode: Episode) -> Json:
    step = latest_step(work, episode)
    live = step if step and step.is_current else None
    running = timers.timers_of(episode, "settle") or timers.timers_of(episode)
    entrants = qualifying.entrants(work, episode) if episode.phase == "qualifying" else []
    is_shared = live is not None and live.has_one_deadline
    open_turns = live.turns if live and live.state == "open" and not is_shared else []
    return {
        "episode": episode_facts(episode),
        "paused_for": episode.paused_for,
        "entrants": [entrant.person.name for entrant in entrants],
        "step": live and live.number,
        "round": live and round_of(work, live),
        "board": live.board if live else [],
        "waiting_for": awaited(live) if live and not is_shared else [],
        "tally": tally(live) if live and is_shared else None,
        "proposing": [turn.seat for turn in open_turns if turn.proposals],
        "unconfirmed": sum(entrant.proposal is not None for entrant in entrants),
        "docket": dockets.docket(live) if live and live.state == "held" else None,
        "due": max((timer.due_at for timer in running if timer.due_at), default=None),
        "unsent": any(timer.due_at is None for timer in running),
    }
