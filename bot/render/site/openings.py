"""What is open to enter. Unlike an invitation by mail, it has no token."""

from dataclasses import dataclass
from datetime import datetime

from bot.referee.invitations import open_to_entries
from bot.referee.newcomers import open_to_anyone
from bot.referee.qualifying import entry_ask
from bot.referee.timers import find_timer, shared_timer
from bot.render.transcript import fit_to_publish
from bot.shows import SHOWS
from bot.store.models import Episode, Timer
from bot.store.work import Work
from rules.engine.codec import Json, dump_asks


@dataclass(frozen=True)
class Opening:
    for_a_seat: bool
    """If not, whoever answers is in."""
    asks: list[Json]
    closes_at: datetime | None
    """None until the call has gone out, and while play is paused."""


def openings(work: Work) -> dict[int, Opening]:
    """By episode."""
    found = {
        e.id: _opening(e, True, dump_asks({"entry": entry_ask(e)}), find_timer(e, "qualifying"))
        for e in open_to_entries(work)
        if e.show in SHOWS
    }
    for step in open_to_anyone(work):
        episode = step.episode
        found[episode.id] = _opening(episode, False, step.anyone, shared_timer(episode))
    return found


def _opening(episode: Episode, for_a_seat: bool, asks: Json, timer: Timer | None) -> Opening:
    closes_at = timer.due_at if timer and not episode.paused_at else None
    return Opening(for_a_seat, fit_to_publish(asks), closes_at)
