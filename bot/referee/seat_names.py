"""The players' names by seat. Equal names get their seat numbers added."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import func, select, update

from bot.store.models import Episode, Person, SeatRow
from bot.store.work import session_of


def names(episode: Episode) -> dict[str, str]:
    listed = _listed(episode)
    alike = _namesakes(listed)
    return {str(seat): _shown(seat, name, seat in alike) for seat, name in listed}


class SeatNames(Mapping[str, str]):
    """A crowd's, for a mail that names a few of them. Each is looked up once in a transaction."""

    def __init__(self, episode: Episode) -> None:
        self._episode, self._db = episode, session_of(episode)
        self._known: dict[str, str] = self._db.info.setdefault(("names", episode.id), {})

    def __getitem__(self, seat: str) -> str:
        if seat not in self._known:
            if not (row := self._db.get(SeatRow, (self._episode.id, int(seat)))):
                raise KeyError(seat)
            self._known[seat] = _shown(row.seat, row.person.name, row.namesake)
        return self._known[seat]

    def __iter__(self) -> Iterator[str]:
        return iter(names(self._episode))

    def __len__(self) -> int:
        """Rows are numbered from 1, and never deleted."""
        last = select(func.max(SeatRow.seat)).filter_by(episode_id=self._episode.id)
        return self._db.scalar(last) or 0

    def __bool__(self) -> bool:
        return True


def note_namesakes(episode: Episode) -> None:
    """For `SeatNames`, which sees one seat at a time."""
    alike = SeatRow.seat.in_(_namesakes(_listed(episode)))
    changed = update(SeatRow).where(SeatRow.episode_id == episode.id, SeatRow.namesake != alike)
    session_of(episode).execute(changed.values(namesake=alike))


def _listed(episode: Episode) -> Sequence[tuple[int, str]]:
    """A crowd's include those who are no longer in the game, whom a void event may name."""
    if not episode.crowd:
        return [(seat.seat, seat.person.name) for seat in episode.seats]
    every = select(SeatRow.seat, Person.name).join(Person).where(SeatRow.episode_id == episode.id)
    return [(seat, name) for seat, name in session_of(episode).execute(every.order_by("seat"))]


def _namesakes(listed: Sequence[tuple[int, str]]) -> set[int]:
    uses = Counter(name.casefold() for _, name in listed)
    return {seat for seat, name in listed if uses[name.casefold()] > 1}


def _shown(seat: int, name: str, has_namesake: bool) -> str:
    return f"{name} (seat {seat})" if has_namesake else name
