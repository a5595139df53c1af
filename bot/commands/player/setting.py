"""What a contestant's mail answers, and so what its words are read against."""

from dataclasses import dataclass, field
from typing import Any

from bot.referee.entries import entry_holding, find_entrant
from bot.referee.episodes import open_turn, seat_of, turn_of, under_way
from bot.referee.playing_hosts import has_a_part
from bot.referee.qualifying import entry_ask
from bot.referee.reply import Reply
from bot.referee.turn_moves import held_moves
from bot.store.models import Episode, Person, SeatRow, StepRow, Token, Turn
from bot.store.work import Work
from rules.engine.asks import Asks
from rules.engine.codec import load_asks


@dataclass(frozen=True)
class Setting:
    episode: Episode | None = None
    step: StepRow | None = None
    asks: Asks = field(default_factory=dict)
    """Even where nothing can be played, they tell a stray move from a remark."""
    held: dict[str, Any] = field(default_factory=dict)
    is_open: bool = False
    """A move in this mail would count."""
    is_awaited: bool = False
    """A move or an entry is still wanted of its writer, if not by this mail."""


def setting_of(work: Work, reply: Reply, token: Token | None) -> Setting:
    episode, may_play = token.episode if token else None, not reply.person or reply.person.may_play
    if token is None or episode is None:
        episodes = parts_of(work, reply.person) if reply.person else []
        settings = [_as_it_stands(work, reply, each) for each in episodes]
        return max(settings, key=lambda each: each.is_awaited, default=Setting())
    if episode.phase == "qualifying":
        return _of_entry(work, reply, episode, is_open=may_play)
    seat = seat_of(episode, reply.sender)
    if seat and (turn := turn_of(token.step, seat)):
        if turn.step.state == "open" and seat.state != "withdrawn":
            return _of_turn(seat, turn, is_open=may_play)
        is_awaited = _as_it_stands(work, reply, episode).is_awaited
        return Setting(episode, turn.step, load_asks(turn.asks), is_awaited=is_awaited)
    if not seat and token.role != "player":
        return Setting(episode, asks={"entry": entry_ask(episode)})
    return _as_it_stands(work, reply, episode)


def parts_of(work: Work, person: Person) -> list[Episode]:
    return [episode for episode in under_way(work) if has_a_part(work, episode, person)]


def _as_it_stands(work: Work, reply: Reply, episode: Episode) -> Setting:
    if episode.phase == "qualifying":
        return Setting(episode, asks={"entry": entry_ask(episode)})
    seat = seat_of(episode, reply.sender)
    turn = open_turn(work, episode, seat) if seat else None
    return _of_turn(seat, turn, is_open=False) if seat and turn else Setting(episode)


def _of_turn(seat: SeatRow, turn: Turn, is_open: bool) -> Setting:
    step, is_awaited = turn.step, seat.state == "playing" and not turn.complete
    return Setting(step.episode, step, load_asks(turn.asks), held_moves(turn), is_open, is_awaited)


def _of_entry(work: Work, reply: Reply, episode: Episode, is_open: bool) -> Setting:
    entrant = find_entrant(work, episode, reply.sender) if reply.person else None
    holding = entry_holding(episode, entrant)
    is_awaited = is_open and not holding.sure
    return Setting(episode, None, holding.asks, holding.shown, is_open, is_awaited)
