"""The public facts of every episode, in a few queries however many episodes and players."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from sqlalchemy import func, select, tuple_
from sqlalchemy.orm import selectinload

from bot.referee.episodes import episode_facts
from bot.referee.held_answers import held_back
from bot.referee.host_words import HostNote
from bot.referee.journal import PUBLIC, as_fact
from bot.referee.qualifying import Opened
from bot.referee.seats import SeatTakenOver
from bot.render.site.openings import Opening, openings
from bot.render.transcript import fit_to_publish, seal
from bot.store.models import Episode, EventRow, SeatRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.parts.open_quizzes import AnswersGiven

_MOST_WINNERS_NAMED = 5
People = dict[int, str]
"""Everyone's name, in order of id."""


@dataclass(frozen=True)
class Player:
    person: int
    name: str
    won: bool
    winnings: int


@dataclass(frozen=True)
class Crowd:
    """The players of an episode that anyone could enter."""

    players: int
    winners: int
    roll: str
    """Changes if any of them may have changed their name."""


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
    """Of a crowd, only the first few winners."""
    crowd: Crowd | None
    opened_at: datetime
    changed_at: datetime
    opening: Opening | None
    progress: tuple[int, int | None]
    """The ids of its latest public event and its latest step."""
    held: tuple[int, ...]
    """The events whose answers wait for a home game."""
    has_private_marks: bool
    former_players: list[str]
    """Those whose seats were taken over, whom the transcript still names."""
    notes: list[Json]
    """Its hosts' notes, from which `forget` may take a name."""
    parent: Json = None
    """For a home game, its episode's `billing`."""
    home_games: Sequence["Summary"] = ()

    @property
    def entries_close_at(self) -> datetime | None:
        return self.opening.closes_at if self.opening else None

    @property
    def has_record(self) -> bool:
        """A record has every move, so one with held answers or private marks is not published."""
        return self.phase == "final" and not (self.held or self.has_private_marks)

    @property
    def counts(self) -> bool:
        return self.phase == "final" and not self.billing["exhibition"]


def summaries(work: Work, people: People) -> list[Summary]:
    """The newest first, each with its home games."""
    seats = selectinload(Episode.seats.and_(SeatRow.episode_id.not_in(_CROWDS)))
    episodes = work.db.scalars(select(Episode).options(seats).order_by(Episode.id.desc())).all()
    crowds, winners = _crowds(work, episodes, people), _winners_in_crowds(work, episodes, people)
    told, steps, open_now, held = _told(work), _latest_steps(work), openings(work), held_back(work)
    former, notes, found = _former_players(work), _notes(work), []
    for episode in episodes:
        opened_at, changed_at, latest_event, has_sheets = told[episode.id]
        facts = episode_facts(episode, to_store=False)
        facts = fit_to_publish(facts | {"names": {}} if episode.crowd else facts)
        named = [(s.seat, s.person_id, facts["names"][str(s.seat)]) for s in episode.seats]
        found.append(
            Summary(
                id=episode.id,
                show=episode.show,
                phase=episode.phase,
                billing=facts,
                seal=seal(episode),
                players=[_player(episode, *each) for each in winners.get(episode.id, named)],
                crowd=crowds.get(episode.id),
                opened_at=opened_at,
                changed_at=changed_at,
                opening=open_now.get(episode.id),
                progress=(latest_event, steps.get(episode.id)),
                held=held.get(episode.id, ()),
                has_private_marks=bool(has_sheets),
                former_players=former.get(episode.id, []),
                notes=notes.get(episode.id, []),
            )
        )
    parents = {e.id: e.parent_id for e in episodes if e.is_home_game and e.parent_id}
    return _with_home_games(found, parents)


_CROWDS = select(Episode.id).where(Episode.crowd)


def _with_home_games(found: list[Summary], parents: dict[int, int]) -> list[Summary]:
    """Leaves out a home game that ended with no players."""
    billings = {each.id: each.billing for each in found}
    games: dict[int, list[Summary]] = {}
    for each in reversed(found):
        is_worth_a_page = each.phase == "playing" or (each.crowd and each.crowd.players)
        if (parent := parents.get(each.id)) and is_worth_a_page:
            name = {key: billings[parent][key] for key in ("show", "title", "number")}
            games.setdefault(parent, []).append(replace(each, parent=name))
    return [replace(e, home_games=games.get(e.id, ())) for e in found if e.id not in parents]


def _told(work: Work) -> dict[int, Sequence[Json]]:
    has_sheets = func.count().filter(EventRow.kind == AnswersGiven.kind)
    spans = func.min(EventRow.at), func.max(EventRow.at), func.max(EventRow.id), has_sheets
    public = select(EventRow.episode_id, *spans).where(EventRow.audience.is_(None))
    return {row[0]: row[1:] for row in work.db.execute(public.group_by(EventRow.episode_id))}


def _latest_steps(work: Work) -> dict[int, int]:
    steps = select(StepRow.episode_id, func.max(StepRow.id)).group_by(StepRow.episode_id)
    return {row[0]: row[1] for row in work.db.execute(steps)}


def _crowds(work: Work, episodes: Sequence[Episode], people: People) -> dict[int, Crowd]:
    """Their seats are too many to load, so a roll covers everyone up to the newest player."""
    sizes = select(SeatRow.episode_id, func.count(), func.max(SeatRow.person_id))
    sizes = sizes.where(SeatRow.admitted, SeatRow.episode_id.in_(_CROWDS))
    found = {row[0]: row[1:] for row in work.db.execute(sizes.group_by(SeatRow.episode_id))}
    rolls = _rolls(people, {newest for _, newest in found.values()})
    return {
        episode.id: Crowd(players, len(_winning_seats(episode)), rolls.get(newest, ""))
        for episode in episodes
        if episode.crowd
        for players, newest in [found.get(episode.id, (0, 0))]
    }


def _rolls(people: People, ends: Collection[int]) -> dict[int, str]:
    so_far, rolls = sha256(), {}
    for person, name in people.items():
        so_far.update(ascii(name).encode())
        if person in ends:
            rolls[person] = so_far.hexdigest()
    return rolls


def _winners_in_crowds(
    work: Work, episodes: Sequence[Episode], people: People
) -> dict[int, list[tuple[int, int, str]]]:
    """Each one's seat, id and name."""
    wanted = [
        (episode.id, seat)
        for episode in episodes
        if episode.crowd
        for seat in _winning_seats(episode)[:_MOST_WINNERS_NAMED]
    ]
    key = SeatRow.episode_id, SeatRow.seat
    seats = select(*key, SeatRow.person_id).where(tuple_(*key).in_(wanted)).order_by(*key)
    found: dict[int, list[tuple[int, int, str]]] = {}
    for episode_id, seat, person in work.db.execute(seats) if wanted else ():
        found.setdefault(episode_id, []).append((seat, person, people[person]))
    return found


def _winning_seats(episode: Episode) -> list[int]:
    return episode.outcome["winners"] if episode.outcome else []


def _player(episode: Episode, seat: int, person: int, name: str) -> Player:
    winnings = episode.outcome["winnings"].get(str(seat), 0) if episode.outcome else 0
    return Player(person, name, seat in _winning_seats(episode), winnings)


def _former_players(work: Work) -> dict[int, list[str]]:
    """Those whom events name by id: replaced players, and the contestants beside a home game."""
    kinds = Opened.kind, SeatTakenOver.kind
    is_wanted = EventRow.kind.in_(kinds) | EventRow.episode_id.in_(_CROWDS)
    found: dict[int, list[str]] = {}
    for event in work.db.scalars(PUBLIC.where(is_wanted, EventRow.holders.is_not(None))):
        found.setdefault(event.episode_id, []).extend(as_fact(event)["names"].values())
    return found


def _notes(work: Work) -> dict[int, list[Json]]:
    found: dict[int, list[Json]] = {}
    for event in work.db.scalars(PUBLIC.filter_by(kind=HostNote.kind)):
        found.setdefault(event.episode_id, []).append(event.fields)
    return found
