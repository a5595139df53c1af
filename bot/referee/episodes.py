"""Looking up episodes, and who sits where."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from bot.store.models import UNDER_WAY, Episode, SeatRow, StepRow, Turn
from bot.store.work import Work
from rules.engine.codec import Json

EXHIBITION = " Exhibition"
"""It ends an exhibition's title, so that whatever names the episode says what it is."""


def under_way(work: Work) -> list[Episode]:
    found = select(Episode).where(Episode.phase.in_(UNDER_WAY)).order_by(Episode.id)
    return list(work.db.scalars(found))


def league_episode(work: Work, show: str) -> Episode | None:
    """The show's first episode under way, exhibitions aside."""
    return next((e for e in under_way(work) if e.show == show and not e.exhibition), None)


def latest_step(work: Work, episode: Episode) -> StepRow | None:
    steps = select(StepRow).filter_by(episode_id=episode.id).order_by(StepRow.number.desc())
    return work.db.scalar(steps.limit(1))


def standing_steps(work: Work, episode: Episode) -> Sequence[StepRow]:
    """Those that are not void, in order."""
    standing = select(StepRow).where(StepRow.episode_id == episode.id, StepRow.state != "void")
    in_order = standing.order_by(StepRow.number).options(selectinload(StepRow.turns))
    return work.db.scalars(in_order).all()


def seat_of(episode: Episode, address: str | None) -> SeatRow | None:
    return next((seat for seat in episode.seats if seat.person.address == address), None)


def turn_of(step: StepRow | None, seat: SeatRow) -> Turn | None:
    return next((turn for turn in step.turns if turn.seat == seat.seat), None) if step else None


def open_turn(work: Work, episode: Episode, seat: SeatRow) -> Turn | None:
    """The seat's part in the step that is taking moves now, if it has one."""
    step = latest_step(work, episode)
    return turn_of(step, seat) if step and step.state == "open" else None


def awaited(step: StepRow) -> list[int]:
    """The seats whose players have yet to finish their moves."""
    seats = step.episode.seats
    return [t.seat for t in step.turns if not t.complete and seats[t.seat - 1].state == "playing"]


def names(episode: Episode) -> dict[str, str]:
    """The players' names by seat. Equal names get their seat numbers added."""
    uses = Counter(seat.person.name.casefold() for seat in episode.seats)
    return {
        str(s.seat): s.person.name + (f" (seat {s.seat})" * (uses[s.person.name.casefold()] > 1))
        for s in episode.seats
    }


def episode_facts(episode: Episode) -> dict[str, Json]:
    """The public facts of an episode, as templates take them."""
    return {
        "show": episode.show,
        "title": episode.title,
        "number": episode.number,
        "phase": episode.phase,
        "express": episode.opening.get("pace") == "express",
        "exhibition": episode.exhibition,
        "home_game": episode.is_home_game,
        "paused": episode.paused_at is not None,
        "names": names(episode),
    }
