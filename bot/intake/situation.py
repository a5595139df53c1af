"""What a contestant's mail answers, and so what its words are read against."""

import re
from dataclasses import dataclass, field

from bot.joining.own_word import active_member
from bot.referee.entries import entry_holding, find_entrant, takes_no_entries
from bot.referee.episodes import open_turn, seat_of, turn_of
from bot.referee.holding import Holding
from bot.referee.invitations import open_to_entries
from bot.referee.newcomers import open_to_anyone
from bot.referee.playing_hosts import parts_of
from bot.referee.reply import Reply
from bot.referee.turn_moves import holding_of
from bot.store.models import Episode, SeatRow, StepRow, Token, Turn
from bot.store.work import Work
from rules.engine.codec import load_asks


@dataclass(frozen=True)
class Situation:
    episode: Episode | None = None
    step: StepRow | None = None
    holding: Holding = field(default_factory=lambda: Holding({}))
    """Even where nothing can be played, its asks tell a stray move from a remark."""
    is_open: bool = False
    """A move in this mail would count."""
    is_awaited: bool = False
    """A move or an entry is still wanted of its writer, if not by this mail."""


def situation_of(work: Work, reply: Reply, token: Token | None) -> Situation:
    episode, may_play = token.episode if token else None, not reply.person or reply.person.may_play
    if token is None or episode is None:
        episodes = parts_of(work, reply.person) if reply.person else []
        if not episodes and (stray := _of_a_stray_entry(work, reply)):
            return stray
        situations = [_as_it_stands(work, reply, each) for each in episodes]
        return max(situations, key=lambda each: each.is_awaited, default=Situation())
    if episode.phase == "qualifying":
        return _of_entry(work, reply, episode, is_open=may_play)
    seat = seat_of(episode, reply.sender)
    if seat and (turn := turn_of(token.step, seat)):
        if turn.step.state == "open" and seat.state != "withdrawn":
            return _of_turn(seat, turn, is_open=may_play)
        is_awaited = _as_it_stands(work, reply, episode).is_awaited
        return Situation(episode, turn.step, Holding(load_asks(turn.asks)), is_awaited=is_awaited)
    if not seat and takes_no_entries(episode):
        return _of_newcomer(episode, token.step, may_play)
    if not seat and token.role != "player":
        return Situation(episode, holding=entry_holding(episode, None))
    return _as_it_stands(work, reply, episode)


def _of_newcomer(episode: Episode, step: StepRow | None, may_play: bool) -> Situation:
    holding = Holding(load_asks(step.anyone or []) if step else {})
    is_open = may_play and step is not None and step.takes_newcomers
    return Situation(episode, step, holding, is_open, is_awaited=is_open)


def _of_a_stray_entry(work: Work, reply: Reply) -> Situation | None:
    """A member may answer what is open in a fresh mail, or in a reply to their welcome."""
    if not re.search(r"\d", reply.words) or not active_member(work, reply.person):
        return None
    if steps := open_to_anyone(work):
        return Situation(steps[-1].episode, holding=Holding(load_asks(steps[-1].anyone or [])))
    return next((_as_it_stands(work, reply, each) for each in open_to_entries(work)), None)


def _as_it_stands(work: Work, reply: Reply, episode: Episode) -> Situation:
    if episode.phase == "qualifying":
        return Situation(episode, holding=entry_holding(episode, None))
    seat = seat_of(episode, reply.sender)
    turn = open_turn(work, episode, seat) if seat else None
    return _of_turn(seat, turn, is_open=False) if seat and turn else Situation(episode)


def _of_turn(seat: SeatRow, turn: Turn, is_open: bool) -> Situation:
    is_awaited = seat.state == "playing" and not turn.complete
    return Situation(turn.step.episode, turn.step, holding_of(turn), is_open, is_awaited)


def _of_entry(work: Work, reply: Reply, episode: Episode, is_open: bool) -> Situation:
    entrant = find_entrant(work, episode, reply.sender) if reply.person else None
    holding = entry_holding(episode, entrant)
    return Situation(episode, None, holding, is_open, is_awaited=is_open and not holding.sure)
