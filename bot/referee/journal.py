"""An episode's log and events in the database, and the game that they replay to."""

from collections.abc import Sequence

from sqlalchemy import Select, select, union_all, update
from sqlalchemy.orm import object_session

from bot.referee.host_words import Comments, HostNote, with_comments
from bot.shows import SHOWS
from bot.store.log import read_log, write_entry
from bot.store.models import Episode, EventRow, Person, SeatRow, StepRow, Turn
from bot.store.work import Work, insert_all
from rules.engine.codec import Json, dump
from rules.engine.events import Event, Told
from rules.engine.game import Game, replay, told_before
from rules.engine.log import Amendment, Closed, Diverged, Entry, Replaced, Retake, Start

_FOR_ALL = EventRow.reader.is_(None) & EventRow.audience.is_(None)
PUBLIC = select(EventRow).where(_FOR_ALL, ~EventRow.void).order_by(EventRow.id)
"""The events that anyone may know of, and that still stand."""


class Journal:
    def __init__(self, work: Work, episode: Episode) -> None:
        self._work = work
        self._episode = episode
        self.log = read_log(work, episode)
        self._movers: dict[int, dict[str, int]] = {}
        """By an event's place: who made the moves that it tells of, if not the present players."""
        self._replay()

    def what_if(self, *entries: Entry) -> Game:
        """Replays a copy of the game with these entries added. Nothing is stored."""
        return replay(SHOWS[self._episode.show], self._episode.secret, [*self.log, *entries])

    def append(self, entry: Entry) -> None:
        first = len(self.game.told)
        if isinstance(entry, Retake):
            show, secret = SHOWS[self._episode.show], self._episode.secret
            first = told_before(show, secret, self.log, entry.step)
            undone = self._scripted().with_only_columns(EventRow.id).offset(first).correlate(None)
            self._work.db.execute(update(EventRow).where(EventRow.id.in_(undone)).values(void=True))
            self._void_notes_since(entry.step)
        self.log.append(entry)
        write_entry(self._work, self._episode, entry)
        if isinstance(entry, Amendment):
            self._replay()
        else:
            self.game.apply(entry)
        if isinstance(entry, Closed | Retake) and (movers := self.former_holders(entry.step)):
            places = filter(self._is_of_moves, range(first, len(self.game.told)))
            self._movers |= dict.fromkeys(places, movers)

    def _void_notes_since(self, step: int) -> None:
        """A host's note falls with the results that it came with."""
        of_the_episode = {"episode_id": self._episode.id}
        opened = select(StepRow.after_event).filter_by(number=step, **of_the_episode)
        since = PUBLIC.where(EventRow.id > opened.scalar_subquery())
        for note in self._work.db.scalars(since.filter_by(kind=HostNote.kind, **of_the_episode)):
            note.void = True

    def former_holders(self, step: int) -> dict[str, int]:
        """Who was asked in a step, for the seats that have changed hands since."""
        if not any(isinstance(entry, Replaced) for entry in self.log):
            return {}
        turns = select(Turn).join(StepRow).filter_by(episode_id=self._episode.id, number=step)
        now = {seat.seat: seat.person_id for seat in self._episode.seats}
        asked = self._work.db.scalars(turns)
        return {
            str(turn.seat): turn.person_id for turn in asked if turn.person_id != now[turn.seat]
        }

    def _is_of_moves(self, place: int) -> bool:
        """Whether the event tells of moves. Secrets and results go to a seat's present holder."""
        told = self.game.told[place]
        return told.audience is None and not (self.game.outcome and told.event.headline)

    def store_events(self) -> None:
        """Store what the script has told since the last time."""
        qualifiers = (entry.qualifier for entry in self.log[:1] if isinstance(entry, Start))
        questions = [*qualifiers, *self.game.questions.values()]
        comments = Comments(self._work, self._episode.show, questions)
        rows = [
            _row(self._work, self._episode, told, True, self._movers.get(place))
            | {"comments": comments.on(told.event, told.audience) or None}
            for place, told in enumerate(self.game.told[self._stored :], self._stored)
        ]
        insert_all(self._work, EventRow, rows)
        self._stored += len(rows)

    def _scripted(self) -> Select[EventRow]:
        found = select(EventRow).filter_by(episode_id=self._episode.id, scripted=True, void=False)
        return found.order_by(EventRow.id)

    def _replay(self) -> None:
        self.game = self.what_if()
        columns = self._scripted().with_only_columns(
            EventRow.kind, EventRow.fields, EventRow.audience
        )
        stored, told = self._work.db.execute(columns).all(), self.game.told
        for at, event in enumerate(stored):
            if at >= len(told) or not told[at].agrees_with(*event):
                raise Diverged(f"replay does not tell event {at + 1}, {event.kind}, as it was told")
        if stored and len(told) > len(stored) and not isinstance(self.log[-1], Retake):
            raise Diverged(f"replay tells a new event, {told[len(stored)].event.kind}")
        self._stored = len(stored)


def announce(work: Work, episode: Episode, event: Event, holders: Json = None) -> None:
    """Store a public event of the referee's own."""
    work.db.add(EventRow(**_row(work, episode, Told(event), False, holders)))


def keep_name_on_past_events(work: Work, episode: Episode, seat: SeatRow) -> None:
    """Before a seat changes hands, ties the events so far to its present holder."""
    for event in work.db.scalars(select(EventRow).filter_by(episode_id=episode.id)):
        event.holders = {str(seat.seat): seat.person_id} | (event.holders or {})


def events_after(
    work: Work, episode: Episode, event_id: int, seat: int | None = None
) -> Sequence[EventRow]:
    """With a seat, less those that are for some other seat alone."""
    since = select(EventRow.id).filter_by(episode_id=episode.id).where(EventRow.id > event_id)
    ids = union_all(since.filter_by(reader=None), since.filter_by(reader=seat)) if seat else since
    rows = select(EventRow).where(EventRow.id.in_(ids), ~EventRow.void)
    return work.db.scalars(rows.order_by(EventRow.id)).all()


def public_after(work: Work, episode: Episode, event_id: int) -> list[Json]:
    since = PUBLIC.where(EventRow.episode_id == episode.id, EventRow.id > event_id)
    return [as_fact(event) for event in work.db.scalars(since)]


def as_fact(event: EventRow) -> Json:
    """A stored event as templates take it."""
    fact: Json = with_comments({"kind": event.kind, "fields": event.fields}, event.comments)
    if event.holders and (db := object_session(event)):
        return fact | {
            "names": {s: db.get_one(Person, id_).name for s, id_ in event.holders.items()}
        }
    return fact


def _row(work: Work, episode: Episode, told: Told, scripted: bool, holders: Json) -> Json:
    return told.event.as_json() | {
        "episode_id": episode.id,
        "scripted": scripted,
        "audience": dump(told.audience),
        "reader": told.audience[0] if told.audience and len(told.audience) == 1 else None,
        "headline": told.event.headline,
        "holders": holders or None,
        "at": work.now,
    }
