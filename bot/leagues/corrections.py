"""The one way in which a host changes a league: checked, written, kept on record and told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import insert, select

from bot.mail.outbox import desk_token, post
from bot.referee import league
from bot.referee.episodes import under_way
from bot.referee.numbering import next_number, set_next_number
from bot.referee.standings import unit_of
from bot.shows import SHOWS
from bot.store.models import CareerRow, Correction, Entrant, Episode, Person
from bot.store.work import Work
from rules.engine.codec import Json

MOST_SHOWN = 20
_AT_ONCE = 1000


@dataclass(frozen=True)
class Change:
    show: str
    person_id: int | None
    """None for the show's own "jackpot" and "episode"."""
    before: dict[str, int]
    after: dict[str, int]
    """For a person, both are whole careers."""

    @property
    def moves_the_title(self) -> bool:
        return self.before.get("streak") != self.after.get("streak")


class UnderWay(Exception):
    """A change would alter this episode."""

    def __init__(self, episode: Episode, part: Literal["jackpot", "title", "player"]) -> None:
        super().__init__(part)
        self.episode, self.part = episode, part


def show_figures(work: Work, show: str) -> dict[str, int]:
    """The next episode's number, and the jackpot if the show has one."""
    jackpot = league.jackpot(work, show)
    if jackpot is None:
        jackpot = getattr(work.config.settings(SHOWS[show]), "starting_jackpot", None)
    return {"episode": next_number(work, show)} | ({} if jackpot is None else {"jackpot": jackpot})


def counting(work: Work, show: str) -> list[Episode]:
    """The show's episodes under way whose results will reach its league."""
    return [e for e in under_way(work) if e.show == show and not e.exhibition]


def apply(work: Work, changes: Sequence[Change], host: str | None, file: str | None = None) -> None:
    """`host` is None in the shell, and `file` names an imported sheet. Raises UnderWay."""
    for show in dict.fromkeys(change.show for change in changes):
        own = [change for change in changes if change.show == show]
        for episode in counting(work, show):
            _leave_alone(work, episode, own)
        _write(work, show, own)
    if changes:
        made = {"at": work.now, "host": host, "file": file}
        work.db.execute(insert(Correction), [made | vars(change) for change in changes])
        _tell_other_hosts(work, changes, host, file)


def _leave_alone(work: Work, episode: Episode, changes: Sequence[Change]) -> None:
    """The title and the jackpot are sealed in its terms, and its result rewrites its players."""
    entered = select(Entrant.person_id).filter_by(episode_id=episode.id)
    if episode.phase != "qualifying":
        entered = entered.where(Entrant.alternate.is_not(None))
    involved = {*work.db.scalars(entered), *league.who_played(work, episode)}
    involved |= {seat.person_id for seat in episode.seats}
    for change in changes:
        if "jackpot" in change.after:
            raise UnderWay(episode, "jackpot")
        if change.before.get("streak") or change.after.get("streak"):
            raise UnderWay(episode, "title")
        if change.person_id in involved:
            raise UnderWay(episode, "player")


def _write(work: Work, show: str, changes: Sequence[Change]) -> None:
    careers = {c.person_id: c.after for c in changes if c.person_id is not None}
    for row in career_rows(work, show, list(careers)):
        row.career = careers.pop(row.person_id)
    work.db.add_all(CareerRow(show=show, person_id=id_, career=new) for id_, new in careers.items())
    for change in changes:
        if "jackpot" in change.after:
            league.league_row(work, show).jackpot = change.after["jackpot"]
        if "episode" in change.after:
            set_next_number(work, show, change.after["episode"])


def career_rows(work: Work, show: str, ids: Sequence[int]) -> Iterator[CareerRow]:
    for at in range(0, len(ids), _AT_ONCE):
        theirs = CareerRow.person_id.in_(ids[at : at + _AT_ONCE])
        yield from work.db.scalars(select(CareerRow).filter_by(show=show).where(theirs)).all()


def _tell_other_hosts(
    work: Work, changes: Sequence[Change], host: str | None, file: str | None
) -> None:
    """In the shell it could be any of them, so all hear, unless there is only one."""
    hosts = work.config.bot.hosts
    fields = {"host": host, "file": file, **listed(work, changes)}
    for other in hosts:
        if other != host and len(hosts) > 1:
            facts = {"kind": "corrected", "fields": fields}
            post(work, other, "notice", facts, token=desk_token(work, other))


def listed(work: Work, changes: Sequence[Change], most: int = MOST_SHOWN) -> dict[str, Json]:
    """The first few changes as templates take them, and how many more there are."""
    return {
        "changes": [described(work, change) for change in changes[:most]],
        "more": max(len(changes) - most, 0),
    }


def described(work: Work, change: Change | Correction) -> Json:
    person = work.db.get(Person, change.person_id) if change.person_id else None
    moved = {f: (old, new) for f, new in change.after.items() if (old := change.before[f]) != new}
    if moved.get("since_retirement") == moved.get("winnings"):
        moved.pop("since_retirement", None)
    return {
        "title": SHOWS[change.show].title if change.show in SHOWS else change.show,
        "name": person and person.name,
        "figures": [[figure, *pair] for figure, pair in moved.items()],
    } | (unit_of(change.show) if change.show in SHOWS else {})
