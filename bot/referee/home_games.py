"""Opens a round's home game: the quiz, on questions that the round has used."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.fairness.sealing import commitment_of
from bot.fairness.terms import terms_of
from bot.referee.episodes import standing_steps
from bot.referee.held_answers import closed_in, hold_on, hold_until_closed, played_in
from bot.referee.home_contestants import contestants
from bot.referee.invitations import open_to_entries
from bot.referee.journal import PUBLIC, announce
from bot.referee.numbering import next_home_game_number
from bot.referee.qualifying import Opened, open_entries, opening
from bot.referee.swaps import asked_in
from bot.store.models import Episode, EventRow, StepRow
from bot.store.work import Work, random_secret
from rules.engine.codec import dump
from rules.engine.league import Career
from rules.engine.log import Paper, Start
from rules.engine.questions import Question
from rules.shows.quiz import QUIZ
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
    seats = tuple(sorted(contestants(work, episode, questions)))
    return Paper(tuple(questions), got_by, seats) if questions else None


def open_home_game(
    work: Work, episode: Episode, rounds: str, paper: Paper, after: int, through: int
) -> StepRow:
    """Returns the step that asks. It posts nothing, and holds all the round's questions."""
    title = f"{episode.billing}{rounds and ', '}{rounds}: home game"
    if work.db.scalar(select(Episode.id).filter_by(parent=episode, title=title).limit(1)):
        title += " (retake)"
    open_entries(work, game := _create(work, episode, title, paper))
    played = played_in(work, episode, _between(work, episode, after, through))
    hold_until_closed(work, game, hold_on(work, episode, after, played))
    return standing_steps(work, game)[-1]


def _create(work: Work, beside: Episode, title: str, paper: Paper) -> Episode:
    """It leaves nothing to chance, so it spends no value from random.org."""
    start = Start((), QUIZ.revision, dump(QUIZ.settings()), exhibition=True, paper=paper)
    number = next_home_game_number(work)
    game = Episode(show=QUIZ.name, title=title, number=number, phase="qualifying", parent=beside)
    game.secret, game.terms = random_secret(), terms_of(QUIZ.name, number, start, Career())
    game.opening = dump(start)
    announce(work, work.add(game), Opened(commitment_of(game)))
    return game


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
