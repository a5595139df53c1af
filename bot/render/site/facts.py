"""What the site's pages are made from. All of it is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Text, cast, func, select
from sqlalchemy.orm import selectinload

from bot.referee import seasons, standings
from bot.referee.episodes import episode_facts
from bot.referee.host_words import HostNote
from bot.referee.journal import PUBLIC, as_fact
from bot.referee.qualifying import Opened
from bot.referee.seats import SeatTakenOver
from bot.render.transcript import fit_to_publish, seal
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
from rules.engine.codec import Json, load
from rules.engine.league import Outcome


@dataclass(frozen=True)
class Player:
    person: int
    name: str
    won: bool
    winnings: int


@dataclass(frozen=True)
class Summary:
    """The public facts of one episode. They change whenever its transcript does."""

    id: int
    show: str
    phase: str
    billing: Json
    """Its `episode_facts`, under the name that the site's templates use."""
    seal: Json
    players: list[Player]
    opened_at: datetime
    changed_at: datetime
    entries_close_at: datetime | None
    progress: tuple[int, int | None]
    """The ids of its latest public event and its latest step."""
    former_players: list[str]
    """Those whose seats were taken over, whom the transcript still names."""
    notes: list[Json]
    """Its hosts' notes, from which `forget` may take a name."""


@dataclass(frozen=True)
class Overview:
    episodes: list[Summary]
    """The newest first."""
    leagues: dict[str, Json]
    """By installed show."""
    past_seasons: list[Json]
    """The latest first."""


def change_marker(work: Work) -> object:
    """A cheap value that changes whenever anything on the site may have."""
    queries = (
        select(func.max(EventRow.id)),
        select(func.max(StepRow.id)),
        select(Episode.id, Episode.phase, Episode.paused_at).where(Episode.phase.in_(UNDER_WAY)),
        select(Timer.episode_id, Timer.due_at).filter_by(purpose="qualifying"),
        select(Person.id, Person.name).order_by(Person.id),
        select(CareerRow.show, CareerRow.person_id, cast(CareerRow.career, Text)),
        select(LeagueRow.show, LeagueRow.jackpot),
        select(SeasonRow.show, SeasonRow.number, SeasonRow.name),
    )
    return [work.db.execute(query).all() for query in queries]


def overview(work: Work) -> Overview:
    leagues = {show: fit_to_publish(standings.table(work, show, None)) for show in SHOWS}
    past = [
        fit_to_publish(standings.season_table(work, season, None)) | {"ended_at": season.ended_at}
        for season in seasons.past(work)
        if season.show in SHOWS
    ]
    return Overview(_summaries(work), leagues, past)


def _summaries(work: Work) -> list[Summary]:
    spans = select(
        EventRow.episode_id, func.min(EventRow.at), func.max(EventRow.at), func.max(EventRow.id)
    )
    public = spans.filter_by(audience=None).group_by(EventRow.episode_id)
    told: dict[int, Sequence[Json]] = {row[0]: row[1:] for row in work.db.execute(public)}
    steps = select(StepRow.episode_id, func.max(StepRow.id)).group_by(StepRow.episode_id)
    latest_step = {row[0]: row[1] for row in work.db.execute(steps)}
    timers = work.db.scalars(select(Timer).filter_by(purpose="qualifying"))
    closing = {timer.episode_id: timer.due_at for timer in timers}
    episodes = select(Episode).options(selectinload(Episode.seats)).order_by(Episode.id.desc())
    former, notes, summaries = _former_players(work), _notes(work), []
    for episode in work.db.scalars(episodes):
        opened_at, changed_at, latest_event = told[episode.id]
        facts = fit_to_publish(episode_facts(episode))
        summaries.append(
            Summary(
                id=episode.id,
                show=facts["show"],
                phase=episode.phase,
                billing=facts,
                seal=seal(episode),
                players=_players(episode, facts["names"]),
                opened_at=opened_at,
                changed_at=changed_at,
                entries_close_at=None if episode.paused_at else closing.get(episode.id),
                progress=(latest_event, latest_step.get(episode.id)),
                former_players=former.get(episode.id, []),
                notes=notes.get(episode.id, []),
            )
        )
    return summaries


def _former_players(work: Work) -> dict[int, list[str]]:
    """The names of replaced players by episode, from the opening and takeover events."""
    kinds = Opened.kind, SeatTakenOver.kind
    changes = select(EventRow).where(EventRow.kind.in_(kinds), EventRow.holders.is_not(None))
    found: dict[int, list[str]] = {}
    for event in work.db.scalars(changes.order_by(EventRow.id)):
        found.setdefault(event.episode_id, []).extend(as_fact(event)["names"].values())
    return found


def _notes(work: Work) -> dict[int, list[Json]]:
    found: dict[int, list[Json]] = {}
    for event in work.db.scalars(PUBLIC.filter_by(kind=HostNote.kind)):
        found.setdefault(event.episode_id, []).append(event.fields)
    return found


def _players(episode: Episode, names: dict[str, str]) -> list[Player]:
    outcome = load(Outcome, episode.outcome) if episode.outcome else Outcome((), {})
    won, winnings = outcome.winners, outcome.winnings
    return [
        Player(s.person_id, names[str(s.seat)], s.seat in won, winnings.get(s.seat, 0))
        for s in episode.seats
    ]
