"""Names the round that a step belongs to, for subjects.

An event begins a round if it has a macro `round_of_KIND(e)`. A show that has none may name its
rounds by a piece of the board.
"""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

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


def round_of_step(work: Work, voice: Voice, episode: Episode, step: int) -> str:
    wanted = {"episode": episode.id, "step": step, "kinds": _kinds(voice)}
    board, kind, fields = work.db.execute(_BOARD_AND_ROUND, wanted).first() or ([], None, None)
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
