"""Putting fresh questions in the place of some that an episode has drawn but not yet played."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.referee import notes, steps
from bot.referee.episodes import latest_step, standing_steps
from bot.referee.journal import Journal, announce
from bot.referee.turns import ask_afresh, reopen
from bot.store.models import Episode, StepRow
from bot.store.work import Work
from rules.engine.events import Event
from rules.engine.history import standing
from rules.engine.log import Drawn, Redrawn, Unanswered
from rules.engine.questions import Need


@dataclass(frozen=True)
class ThrownOut(Event):
    headline = True
    question: str


def asked_in(steps: Iterable[StepRow]) -> set[str]:
    """The ids of their questions."""
    lists = (each for step in steps for each in (step.anyone, *(t.asks for t in step.turns)))
    asks = (ask for each in lists for ask in each or ())
    return {ask["question_id"] for ask in asks if "question_id" in ask}


def played_ids(work: Work, episode: Episode, journal: Journal) -> set[str]:
    """The ids of the questions that the episode has finished with."""
    closed = (step for step in standing_steps(work, episode) if step.state == "closed")
    return asked_in(closed) - {question.id for question in journal.game.unplayed_questions.values()}


def draws_of(journal: Journal) -> list[Drawn]:
    return [entry for entry in standing(journal.log) if isinstance(entry, Drawn)]


def redraw(work: Work, episode: Episode, journal: Journal, draw: int, ids: Collection[str]) -> None:
    """Replaces questions of a draw. They keep the old theme, which players may have been told."""
    questions = draws_of(journal)[draw].questions
    going = [question for question in questions if question.id in ids]
    need = Need(going[0].kind, len(going), going[0].theme, round=journal.game.needs[draw].round)
    drawn = steps.draw_questions(work, episode, need)
    fresh = (new.under(old.theme) for new, old in zip(drawn, going, strict=True))
    if going[0].chained:  # a later link gives away the answer before it, so it must come last
        swapped = (*(q for q in questions if q.id not in ids), *fresh)
    else:
        swapped = tuple(next(fresh) if q.id in ids else q for q in questions)
    journal.append(Redrawn(draw, swapped))


def throw_out(work: Work, episode: Episode, question_id: str) -> None:
    """Replaces a question. If it is being asked, the step is reopened with its other moves.

    If it was answered ahead, those answers are void, and the new question is asked in its turn.
    """
    journal, step = Journal(work, episode), latest_step(work, episode)
    holding = (
        n for n, d in enumerate(draws_of(journal)) if any(q.id == question_id for q in d.questions)
    )
    text = journal.game.questions[question_id].text
    draw, asked = max(holding), journal.game.waiting
    names = [name for name, q in journal.game.unplayed_questions.items() if q.id == question_id]
    for name in (name for name in names if name in journal.game.answered_ahead):
        journal.append(Unanswered(name))
    redraw(work, episode, journal, draw, [question_id])
    if step and step.is_current and names:
        notes.publish(work, episode)
        announce(work, episode, ThrownOut(text))
        if step.state == "held" or question_id in asked_in([step]) or journal.game.waiting != asked:
            ask_afresh(work, reopen(work, journal, step, without=[question_id]))
