"""The contestants beside whom a home game's players are ranked."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.referee.journal import PUBLIC
from bot.store.models import Episode, StepRow, Turn
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.log import Start
from rules.engine.questions import Question
from rules.shows.quiz.home import BesideContestants


def contestants(work: Work, episode: Episode, questions: Sequence[Question]) -> dict[int, int]:
    """By seat, the id of whoever last had any of these questions put to them."""
    ids = {question.id for question in questions}
    turns = select(Turn).join(StepRow).filter_by(episode_id=episode.id).order_by(StepRow.number)
    asked = (t for t in work.db.scalars(turns) if any(a.get("question_id") in ids for a in t.asks))
    return {turn.seat: turn.person_id for turn in asked}


def name_contestants(work: Work, game: Episode) -> None:
    """The event that compares them has the main episode's seats, not the home game's."""
    if game.parent and (paper := load(Start, game.opening).paper):
        found = contestants(work, game.parent, paper.questions)
        compared = PUBLIC.filter_by(episode_id=game.id, kind=BesideContestants.kind)
        for event in work.db.scalars(compared):
            event.holders = {str(seat): person for seat, person in found.items()}
