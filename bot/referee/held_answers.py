"""The home game's rule of secrecy, which everything that is published obeys.

A round's questions are held from the moment that they are played until its home game has closed.
An event that tells of one, in whatever episode, is published as who got it right and no more.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from bot.referee.following import followed
from bot.referee.journal import PUBLIC, as_fact
from bot.referee.retakes import Retaken
from bot.shows import reports_in
from bot.store.log import logged_questions
from bot.store.models import Episode, EventRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json, dump, load, walk
from rules.engine.questions import Kind, Question
from rules.engine.reports import QuestionClosed

HOME_KINDS: tuple[Kind, ...] = ("text", "choice", "true_false", "word")
_SHORTEST_TELLING = 3
"""A shorter answer may as well be a card, a letter or a pick."""


@dataclass(frozen=True)
class AnswerHold:
    episode: int
    after: int
    """It covers the events with a higher id. An earlier one is public already."""
    texts: frozenset[str]
    answers: frozenset[str]
    """For a show that gives an answer in an event apart from its question."""

    def covers(self, episode: int, event: int, words: set[str]) -> bool:
        telling = self.texts | self.answers if episode == self.episode else self.texts
        return event > self.after and not telling.isdisjoint(words)


def closed_in(show: str, event: EventRow) -> list[QuestionClosed]:
    reports = reports_in(show, event.kind, event.fields)
    return [each for each in reports if isinstance(each, QuestionClosed)]


def played_in(work: Work, episode: Episode, events: Sequence[EventRow]) -> list[Question]:
    """The questions that these events closed, of the kinds that a home game can ask, in order."""
    closed = [(each.text, each.answer) for e in events for each in closed_in(episode.show, e)]
    drawn = {(q.text, q.answer): q for q in (logged_questions(work, episode) if closed else ())}
    found = (drawn[each] for each in dict.fromkeys(closed) if each in drawn)
    return [question for question in found if question.kind in HOME_KINDS]


def hold_on(work: Work, episode: Episode, after: int, played: Sequence[Question]) -> AnswerHold:
    """A chain is held whole, since each link gives away the answer before it."""
    chains = {question.theme for question in played if question.chained}
    drawn = logged_questions(work, episode) if chains else []
    texts = {q.text for q in played} | {q.text for q in drawn if q.theme in chains}
    answers = {q.answer for q in played if len(q.answer) >= _SHORTEST_TELLING}
    return AnswerHold(episode.id, after, frozenset(texts), frozenset(answers))


def hold_until_closed(work: Work, game: Episode, hold: AnswerHold) -> None:
    still = {str(id_): dump(each) for id_, each in _of_home_games(work).items()}
    work.remember("held_answers", **still, **{str(game.id): dump(hold)})


def _of_home_games(work: Work) -> dict[int, AnswerHold]:
    """By the home game's id, for those that have yet to give their own answers."""
    stored = work.recall("held_answers")
    waiting = select(Episode.id).where(Episode.phase.in_(("qualifying", "playing")))
    ids = work.db.scalars(waiting.where(Episode.is_home_game)) if stored else ()
    return {id_: load(AnswerHold, stored[str(id_)]) for id_ in ids if str(id_) in stored}


def _of_rounds_in_play(work: Work) -> Iterator[AnswerHold]:
    for id_, following in followed(work).items():
        if (after := following.kept_after) is not None:
            episode = work.db.get_one(Episode, id_)
            since = PUBLIC.where(EventRow.episode_id == id_, EventRow.id > after)
            if played := played_in(work, episode, work.db.scalars(since).all()):
                yield hold_on(work, episode, after, played)


class Veil:
    """What is held just now."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self.holds = [*_of_home_games(work).values(), *_of_rounds_in_play(work)]

    def fact(self, event: EventRow) -> Json:
        """The event as it may be published, for the templates."""
        fact = as_fact(event)
        if not self.covers(event):
            return fact
        if event.kind == Retaken.kind:
            return fact | retake_in_brief(event)
        closed = closed_in(self._episode(event).show, event)
        right = [each.got_by for each in closed if each.got_by]
        fields = {"seat": answered_by(event), "asked": len(closed), "got_by": right}
        return fact | {"kind": "answers_held", "fields": fields}

    def board(self, step: StepRow) -> list[Json]:
        """The pieces of its board that may be published."""
        at = step.after_event + 1
        return [piece for piece in step.board if not self._covers(step.episode, at, piece)]

    def covers(self, event: EventRow) -> bool:
        if not any(event.id > hold.after for hold in self.holds):
            return False
        episode = self._episode(event)
        closed = [each.text for each in closed_in(episode.show, event)]
        return self._covers(episode, event.id, [event.fields, closed])

    def _covers(self, episode: Episode, at: int, told: Json) -> bool:
        if not self.holds or episode.is_home_game:
            return False
        words = {each for each in walk(told) if isinstance(each, str)}
        return any(hold.covers(episode.id, at, words) for hold in self.holds)

    def _episode(self, event: EventRow) -> Episode:
        return self._work.db.get_one(Episode, event.episode_id)


def held_back(work: Work) -> dict[int, tuple[int, ...]]:
    """By episode, the ids of its events that are held. Its record has even the void ones."""
    veil, found = Veil(work), dict[int, tuple[int, ...]]()
    if veil.holds:
        recent = select(EventRow).where(EventRow.id > min(hold.after for hold in veil.holds))
        public = recent.filter_by(reader=None, audience=None).order_by(EventRow.id)
        for event in filter(veil.covers, work.db.scalars(public).all()):
            found[event.episode_id] = (*found.get(event.episode_id, ()), event.id)
    return found


def answered_by(event: EventRow) -> int | None:
    """The seat whose answers an event marks, if it is one seat's."""
    seat = event.fields.get("seat", event.fields.get("recognized"))
    return seat if isinstance(seat, int) else None


def retake_in_brief(event: EventRow) -> Json:
    """The event itself quotes the question, and what a player wrote."""
    rulings = 1 + len(event.fields.get("also", ())) + len(event.fields.get("later", ()))
    return {"kind": "retake_in_brief", "fields": {"seat": event.fields["seat"], "rulings": rulings}}
