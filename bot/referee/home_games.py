"""Opens a round's home game: the quiz, on questions that the round has used."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.referee.held_answers import closed_in, played_in
from bot.referee.invitations import open_to_entries
from bot.referee.journal import PUBLIC
from bot.referee.qualifying import opening
from bot.referee.swaps import asked_in
from bot.store.models import Episode, EventRow, StepRow, Turn
from bot.store.work import Work
from rules.engine.log import Paper
from rules.engine.questions import Question
from rules.shows.quiz.home import for_home


def paper_of(work: Work, episode: Episode, after: int, through: int) -> Paper | None:
    """From the questions closed between these events. None if that leaves nothing to ask."""
    events = _between(work, episode, after, through)
    spent = {question.id for question in _given_away(work, episode, after)} | still_open(work)
    questions = for_home([q for q in played_in(work, episode, events) if q.id not in spent])
    closed = [each for event in events for each in closed_in(episode.show, event)]
    got_by = tuple(
        tuple(each.got_by for each in closed if each.got_by and each.text == question.text)
        for question in questions
    )
    contestants = _asked(work, episode, questions)
    return Paper(tuple(questions), got_by, contestants) if questions else None


def still_open(work: Work) -> set[str]:
    """Ids of questions that someone has yet to answer: a small bank puts one to two episodes."""
    steps = work.db.scalars(select(StepRow).where(StepRow.is_current))
    qualifiers = (opening(episode).qualifier for episode in open_to_entries(work))
    return asked_in(steps) | {question.id for question in qualifiers if question}


def _between(work: Work, episode: Episode, after: int, through: int) -> Sequence[EventRow]:
    span = PUBLIC.where(EventRow.id > after, EventRow.id <= through)
    return work.db.scalars(span.filter_by(episode_id=episode.id)).all()


def _given_away(work: Work, episode: Episode, through: int) -> list[Question]:
    """A retake tells again of questions that have been published, or have had their home game."""
    told = select(EventRow).filter_by(episode_id=episode.id, void=True, audience=None)
    return played_in(work, episode, work.db.scalars(told.where(EventRow.id <= through)).all())


def _asked(work: Work, episode: Episode, questions: Sequence[Question]) -> tuple[int, ...]:
    """The seats that had any of these questions put to them."""
    ids = {question.id for question in questions}
    turns = select(Turn).join(StepRow).filter_by(episode_id=episode.id, state="closed")
    asked = (t for t in work.db.scalars(turns) if any(a.get("question_id") in ids for a in t.asks))
    return tuple(sorted({turn.seat for turn in asked}))
