"""Looking up episodes, and who sits where."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Select, Text, bindparam, cast, func, select
from sqlalchemy.orm import selectinload

from bot.referee.seat_names import SeatNames, names
from bot.shows import SHOWS
from bot.store.models import UNDER_WAY, Episode, Person, SeatRow, StepRow, Turn
from bot.store.work import Work, session_of
from rules.engine.codec import Json

EXHIBITION = " Exhibition"
"""It ends an exhibition's title, so that whatever names the episode says what it is."""
FEW = 12
"""The most players who are loaded, listed or written to all at once."""
TAKEN = SeatRow.admitted | (SeatRow.state != "withdrawn")
HAS_MOVES = cast(Turn.moves, Text) != "{}"
_HAS_MOVED = HAS_MOVES | Turn.proposals.is_not(None)
_OWNER = select(Person.id).where(Person.address == bindparam("address")).correlate(None)
_SEAT_OF = select(SeatRow).where(
    SeatRow.episode_id == bindparam("episode"), SeatRow.person_id == _OWNER.scalar_subquery(), TAKEN
)
_TURN_OF = select(Turn).where(Turn.step_id == bindparam("step"), Turn.seat == bindparam("seat"))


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
    return work.db.scalars(standing.order_by(StepRow.number)).all()


def is_large(episode: Episode) -> bool:
    """If so, nothing that is about one of its players may load all its seats or turns."""
    return episode.crowd or (episode.show in SHOWS and SHOWS[episode.show].most_seats > FEW)


def load_seats(work: Work, episodes: Iterable[Episode | None]) -> None:
    """For a batch of mail: those of all the small episodes, in one go."""
    if ids := {episode.id for episode in episodes if episode and not is_large(episode)}:
        found = select(Episode).where(Episode.id.in_(ids))
        work.db.scalars(found.options(selectinload(Episode.seats))).all()


def is_open_to_all(episode: Episode) -> bool:
    """It had no qualifying, and no seat is anybody's by right."""
    show, settings = SHOWS.get(episode.show), episode.opening["settings"]
    return show is not None and show.casting(show.settings.model_validate(settings)).is_open


def seat_of(episode: Episode, address: str | None) -> SeatRow | None:
    """Even a newcomer's, whose step has yet to be played."""
    if not is_large(episode):
        return next((seat for seat in episode.seats if seat.person.address == address), None)
    return session_of(episode).scalar(_SEAT_OF, {"episode": episode.id, "address": address})


def seat_at(episode: Episode, number: int) -> SeatRow:
    if not is_large(episode):
        return episode.seats[number - 1]
    return session_of(episode).get_one(SeatRow, (episode.id, number))


def players_of(episode: Episode) -> Sequence[SeatRow]:
    """All its seats, with the newcomers'."""
    seats = select(SeatRow).where(SeatRow.episode_id == episode.id, TAKEN).order_by(SeatRow.seat)
    return session_of(episode).scalars(seats).all() if episode.crowd else episode.seats


def seat_numbers(episode: Episode) -> list[int]:
    """Those of `players_of`, without loading them."""
    seats = select(SeatRow.seat).where(SeatRow.episode_id == episode.id, TAKEN)
    return list(session_of(episode).scalars(seats.order_by(SeatRow.seat)))


def turn_of(step: StepRow | None, seat: SeatRow) -> Turn | None:
    if step and is_large(step.episode):
        return session_of(step.episode).scalar(_TURN_OF, {"step": step.id, "seat": seat.seat})
    return next((turn for turn in step.turns if turn.seat == seat.seat), None) if step else None


def open_turn(work: Work, episode: Episode, seat: SeatRow) -> Turn | None:
    """The seat's part in the step that is taking moves now, if it has one."""
    step = latest_step(work, episode)
    return turn_of(step, seat) if step and step.state == "open" else None


def unfinished(step: StepRow) -> Select[int]:
    """The query behind `awaited`."""
    theirs = (SeatRow.episode_id == step.episode_id) & (SeatRow.seat == Turn.seat)
    turns = select(Turn.seat).where(Turn.step_id == step.id, ~Turn.complete)
    return turns.join(SeatRow, theirs).where(SeatRow.state == "playing").order_by(Turn.seat)


def awaited(step: StepRow) -> list[int]:
    """The seats whose players have yet to finish their moves."""
    if is_large(step.episode):
        return list(session_of(step.episode).scalars(unfinished(step)))
    seats = step.episode.seats
    return [t.seat for t in step.turns if not t.complete and seats[t.seat - 1].state == "playing"]


def silent(step: StepRow) -> list[int]:
    """Those of the awaited who have sent nothing. Part of a quiz is a fair answer to it."""
    return list(session_of(step).scalars(unfinished(step).where(~_HAS_MOVED)))


def tally(step: StepRow) -> dict[str, Json]:
    """How far a step with one deadline has got, in numbers and not names."""
    theirs = (SeatRow.episode_id == step.episode_id) & (SeatRow.seat == Turn.seat) & TAKEN
    counts = select(func.count(), func.count().filter(_HAS_MOVED), func.count(Turn.proposals))
    turns = counts.select_from(Turn).join(SeatRow, theirs).where(Turn.step_id == step.id)
    asked, answered, unsure = session_of(step).execute(turns).one()
    return {"asked": asked, "answered": answered, "unsure": unsure, "open": bool(step.anyone)}


def episode_facts(episode: Episode, to_store: bool = True) -> dict[str, Json]:
    """The public facts of an episode, as templates take them.

    If they are not to be stored, a crowd's names are looked up only as they are used.
    """
    return {
        "show": episode.show,
        "title": episode.title,
        "number": episode.number,
        "phase": episode.phase,
        "express": episode.opening.get("pace") == "express",
        "exhibition": episode.exhibition,
        "home_game": episode.is_home_game,
        "paused": episode.paused_at is not None,
        "crowd": episode.crowd,
        "names": SeatNames(episode) if episode.crowd and not to_store else names(episode),
    }
