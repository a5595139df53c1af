"""The hosts' notes that wait for an episode's next announcement or result, or for the digest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.mail.outbox import desk_token, post, tell_hosts
from bot.referee.host_names import host_name
from bot.referee.host_words import AnnouncedNote, HostNote
from bot.referee.journal import PUBLIC, announce, as_fact
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import Json, dump, load

_MOST_POSTED = 5


@dataclass(frozen=True)
class NotePlace:
    """Where a note is to appear. What is left out, anything fits."""

    digest: bool = False
    show: str | None = None
    number: int | None = None
    after: int | None = None
    """For an episode that has yet to open: the id of the newest one when the note was written."""

    def fits(self, episode: Episode) -> bool:
        if episode.is_home_game and self.show and self.number is None:
            return False  # it is for the quiz itself
        is_named = self.show in (None, episode.show) and self.number in (None, episode.number)
        is_next = self.after is None or (
            episode.id > self.after and bool(self.show or not episode.parent)
        )
        return not self.digest and is_named and is_next


@dataclass(frozen=True)
class WaitingNote:
    id: int
    host: str
    lines: tuple[str, ...]
    place: NotePlace
    riding: bool = False
    """The command that it came with is running now."""

    def event(self, work: Work, kind: type[HostNote] = HostNote) -> HostNote:
        return kind(host_name(work, self.host), self.lines)


def waiting(work: Work) -> list[WaitingNote]:
    return [load(WaitingNote, each) for each in work.recall("notes").get("waiting", ())]


def keep(work: Work, notes: Sequence[WaitingNote]) -> None:
    """A number is never used again, so that taking a note back can't hit a later one."""
    last = max([_last_id(work), *(note.id for note in notes)])
    work.remember("notes", waiting=dump(notes), last=last)


def _last_id(work: Work) -> int:
    return int(work.recall("notes").get("last", 0))


def add(work: Work, note: WaitingNote) -> WaitingNote:
    """Numbers it, unless it has a number."""
    note = replace(note, id=note.id or _last_id(work) + 1)
    keep(work, [*waiting(work), note])
    return note


def take(work: Work, is_wanted: Callable[[WaitingNote], bool]) -> list[WaitingNote]:
    notes = waiting(work)
    if taken := [note for note in notes if is_wanted(note)]:
        keep(work, [note for note in notes if note not in taken])
    return taken


def publish(work: Work, episode: Episode, kind: type[HostNote] = HostNote) -> dict[str, Json]:
    """Makes its waiting notes public events. Returns facts that put them atop any mail."""
    events = [note.event(work, kind) for note in take(work, lambda n: n.place.fits(episode))]
    for event in events:
        announce(work, episode, event)
    return preface([event.as_json() for event in events])


def for_announcement(work: Work, episode: Episode, again: bool) -> dict[str, Json]:
    """An extension has only new notes. A call that stands in for the first has its notes too."""
    fresh = publish(work, episode, AnnouncedNote)
    every = PUBLIC.filter_by(episode_id=episode.id, kind=HostNote.kind)
    return fresh if again else preface([as_fact(event) for event in work.db.scalars(every)])


def for_cancellation(work: Work, episode: Episode) -> dict[str, Json]:
    """Only a note that came with `cancel` is told. The others were written for a game going on."""
    for note in take(work, lambda n: not n.riding and n.place.fits(episode)):
        tell_hosts(work, "note_dropped", episode, id=note.id)
    return publish(work, episode)


def is_for_digest(note: WaitingNote) -> bool:
    return note.place.digest


def for_digest(work: Work) -> dict[str, Json]:
    return preface([note.event(work).as_json() for note in waiting(work) if is_for_digest(note)])


def post_to_list(work: Work, is_wanted: Callable[[WaitingNote], bool]) -> dict[str, Json]:
    """Takes notes that go out with no episode, and keeps the latest for the site."""
    events = [note.event(work).as_json() for note in take(work, is_wanted)]
    if events:
        fresh = [{"at": work.now.isoformat(), "event": event} for event in events]
        keep_posted(work, [*fresh, *posted(work)][:_MOST_POSTED])
    return preface(events)


def posted(work: Work) -> list[Json]:
    """Those of the latest post first."""
    return list(work.recall("posted_notes").get("notes", ()))


def keep_posted(work: Work, notes: Sequence[Json]) -> None:
    work.remember("posted_notes", notes=notes)


def preface(events: list[Json]) -> dict[str, Json]:
    return {"preface": {"kind": "host_notes", "fields": {"notes": events}}} if events else {}


def drop_after_restore(work: Work) -> None:
    """Any note in a backup may have been published, or taken back, since."""
    for note in take(work, lambda _: True):
        facts = {"kind": "note_restored", "fields": {"id": note.id, "lines": note.lines}}
        if note.host in work.config.bot.hosts:
            post(work, note.host, "notice", facts, token=desk_token(work, note.host))
