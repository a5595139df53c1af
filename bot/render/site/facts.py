"""What the site's pages are made from. All of it is public."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Text, cast, func, select

from bot.referee import notes, seasons, standings
from bot.referee.held_answers import held_back
from bot.render.site.front_door import FrontDoor, front_door
from bot.render.site.summaries import People, Summary, summaries
from bot.render.transcript import fit_to_publish
from bot.shows import SHOWS
from bot.store.models import (
    UNDER_WAY,
    CareerRow,
    Episode,
    EventRow,
    LeagueRow,
    Person,
    SeasonRow,
    StepRow,
    Timer,
)
from bot.store.work import Work
from rules.engine.codec import Json

_PEOPLE = select(Person.id, Person.name).order_by(Person.id)


@dataclass(frozen=True)
class Overview:
    episodes: list[Summary]
    """The newest first."""
    leagues: dict[str, Json]
    """By installed show."""
    past_seasons: list[Json]
    """The latest first."""
    people: People
    door: FrontDoor
    notes: list[Json]
    """Those that went out with a digest or a season's end, the latest first."""


def change_marker(work: Work) -> object:
    """A cheap value that changes whenever anything on the site may have."""
    queries = (
        select(func.max(EventRow.id)),
        select(func.max(StepRow.id)),
        select(StepRow.id).filter_by(state="open"),
        select(Episode.id, Episode.phase, Episode.paused_at).where(Episode.phase.in_(UNDER_WAY)),
        select(Timer.episode_id, Timer.due_at).where(Timer.seat.is_(None)),
        _PEOPLE,
        select(CareerRow.show, CareerRow.person_id, cast(CareerRow.career, Text)),
        select(LeagueRow.show, LeagueRow.jackpot),
        select(SeasonRow.show, SeasonRow.number, SeasonRow.name),
    )
    rows = [work.db.execute(query).all() for query in queries]
    return rows, held_back(work), notes.posted(work), front_door(work)


def overview(work: Work) -> Overview:
    people = {person: fit_to_publish(name) for person, name in work.db.execute(_PEOPLE)}
    leagues = {show: fit_to_publish(standings.table(work, show, None)) for show in SHOWS}
    past = [
        fit_to_publish(standings.season_table(work, season, None)) | {"ended_at": season.ended_at}
        for season in seasons.past(work)
        if season.show in SHOWS
    ]
    posted = [
        {"kind": "note", "at": datetime.fromisoformat(note["at"])}
        | fit_to_publish(note["event"]["fields"])
        for note in notes.posted(work)
    ]
    return Overview(summaries(work, people), leagues, past, people, front_door(work), posted)
