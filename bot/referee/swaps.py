"""Putting fresh questions in the place of some that an episode has drawn but not yet played."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Text, cast, select

from bot.referee import notes, steps
from bot.referee.episodes import latest_step, standing_steps
from bot.referee.journal import Journal, announce
from bot.referee.turns import ask_afresh, reopen
from bot.store.models import Episode, StepRow, Turn
from bot.store.work import Work, session_of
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
    return set[str]().union(*asked_in_each(list(steps)).values())


def asked_in_each(steps: Sequence[StepRow]) -> dict[int, set[str]]:
    """By step's id. A crowd's turns all ask the same, so only the distinct ones are read."""
    asks = {step.id: list(step.anyone or ()) for step in steps}
    if steps:
        distinct = select(Turn.step_id, cast(Turn.asks, Text)).distinct()
        for id_, stored in session_of(steps[0]).execute(distinct.where(Turn.step_id.in_(asks))):
            asks[id_] += json.loads(stored)
    return {id_: {a["question_id"] for a in its if "question_id" in a} for id_, its in asks.items()}


def played_ids(work: Work, episode: Episode, journal: Journal) -> set[str]:
    """The ids of the questions that the episode has finished with."""
    closed = (step for step in standing_steps(work, episode) if step.state == "closed")
    return asked_in(closed) - {question.id for _, question in journal.game.unplayed_questions}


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
    names = [name for name, q in journal.game.unplayed_questions if q.id == question_id]
    for name in (name for name in names if name in journal.game.answered_ahead):
        journal.append(Unanswered(name))
    redraw(work, episode, journal, draw, [question_id])
    if step and step.is_current and names:
        notes.publish(work, episode)
        announce(work, episode, ThrownOut(text))
        if step.state == "held" or question_id in asked_in([step]) or journal.game.waiting != asked:
            ask_afresh(work, reopen(work, journal, step, without=[question_id]))
