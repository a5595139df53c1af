"""Names the round that a step belongs to, for subjects, and finds where each round begins.

An event begins a round if it has a macro `round_of_KIND(e)`. A show that has none may name its
rounds by a piece of the board.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sqlalchemy import bindparam, select

from bot.referee.journal import PUBLIC
from bot.referee.seat_names import names
from bot.render.environments import with_fallback
from bot.render.library import library
from bot.render.voice import Voice
from bot.store.models import Episode, EventRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.events import Event

_BEGAN_A_ROUND = (
    (EventRow.episode_id == StepRow.episode_id)
    & (EventRow.id <= StepRow.after_event)
    & EventRow.kind.in_(bindparam("kinds", expanding=True))
    & EventRow.reader.is_(None)
    & EventRow.audience.is_(None)
    & ~EventRow.void
)
_BOARD_AND_ROUND = (
    select(StepRow.board, EventRow.kind, EventRow.fields)
    .outerjoin(EventRow, _BEGAN_A_ROUND)
    .where(StepRow.episode_id == bindparam("episode"), StepRow.number == bindparam("step"))
    .order_by(EventRow.id.desc())
    .limit(1)
)


@dataclass(frozen=True)
class RoundStart:
    name: str
    after: int
    """The id of the last event before it."""
    opening: int | None
    """The id of the event that opens it, unless only its board names it."""


def round_starts(work: Work, episode: Episode) -> list[RoundStart]:
    """Those that stand, in order."""

    def find(own: Path | None) -> list[RoundStart]:
        voice = Voice(episode.show, names(episode), own=own)
        marks = _opening_events(work, voice, episode) or _board_pieces(work, voice, episode)
        named = (
            RoundStart(_last_named(voice, [mark], 0), at, mark.get("id")) for mark, at in marks
        )
        return [next(same) for _, same in groupby(named, lambda start: start.name)]

    return with_fallback(work.config.bot.templates, find)


def _opening_events(work: Work, voice: Voice, episode: Episode) -> list[tuple[Json, int]]:
    opening = PUBLIC.filter_by(episode_id=episode.id).where(EventRow.kind.in_(_kinds(voice)))
    events = work.db.scalars(opening)
    return [({"kind": e.kind, "fields": e.fields, "id": e.id}, e.id - 1) for e in events]


def _board_pieces(work: Work, voice: Voice, episode: Episode) -> list[tuple[Json, int]]:
    boards = select(StepRow.board, StepRow.after_event).filter_by(episode_id=episode.id)
    steps = work.db.execute(boards.where(StepRow.state != "void").order_by(StepRow.number))
    kinds = _kinds(voice)
    return [(piece, after) for board, after in steps for piece in board if piece["kind"] in kinds]


def round_of_step(work: Work, voice: Voice, episode: Episode, step: int) -> str:
    wanted = {"episode": episode.id, "step": step, "kinds": _kinds(voice)}
    # Not through the session, which would store each mail of a batch before wording the next.
    found = work.db.connection().execute(_BOARD_AND_ROUND, wanted).first()
    board, kind, fields = found or ([], None, None)
    return _last_named(voice, [*board, {"kind": kind, "fields": fields}], step)


def round_after(voice: Voice, events: Sequence[Event], step: int) -> str:
    """The same for a game that is not stored. `events` are its board, then all that it has told."""
    kinds = _kinds(voice)
    return _last_named(voice, [event.as_json() for event in events if event.kind in kinds], step)


def _last_named(voice: Voice, events: Sequence[Json], step: int) -> str:
    for event in reversed(events):
        if event["kind"] in _kinds(voice):
            return voice[f"round_of_{event['kind']}"](event["fields"])
    return voice["nameless_round"](step)


def _kinds(voice: Voice) -> list[str]:
    return library(voice.own).worded_by("round_of_", voice.show)
