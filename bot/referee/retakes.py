"""Overruling a published ruling. Play goes back to its step, and goes on as a new take."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from bot.referee import steps, timers
from bot.referee.episodes import standing_steps
from bot.referee.journal import Journal, announce, as_fact
from bot.referee.rulings import number_rulings, remember_rulings, ruling_facts
from bot.referee.swaps import asked_in, redraw
from bot.store.models import RulingRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.events import Event, Seat
from rules.engine.history import place_of_step, standing
from rules.engine.log import Drawn, Retake

_SHOWN_IN_FULL = 15  # events; of more, the host sees the headlines


@dataclass(frozen=True)
class Retaken(Event):
    headline = True
    step: int
    seat: Seat
    question: str
    answer: str
    right: bool


def _entry(ruling: RulingRow) -> Retake:
    return Retake(ruling.step.number, ruling.seat, ruling.name, not ruling.right)


def _steps(work: Work, ruling: RulingRow) -> tuple[Sequence[StepRow], Sequence[StepRow]]:
    """The steps that a retake would keep, and those that it would void."""
    every = standing_steps(work, ruling.step.episode)
    kept = every.index(ruling.step) + 1
    return every[:kept], every[kept:]


def consequences(work: Work, ruling: RulingRow) -> dict[str, Json]:
    """What a retake would undo. It gives away nothing of what the new take would deal."""
    journal = Journal(work, ruling.step.episode)
    counting = journal.what_if(_entry(ruling)).consulted
    others = select(RulingRow).filter_by(step_id=ruling.step_id, number=None).order_by(RulingRow.id)
    undone = [event for event in journal.events_from(ruling.step.number) if event.audience is None]
    return {
        "ruling": ruling_facts(ruling),
        "steps": len(_steps(work, ruling)[1]),
        "undone": [
            as_fact(event) for event in undone if event.headline or len(undone) <= _SHOWN_IN_FULL
        ],
        "would_count": [
            ruling_facts(row) for row in work.db.scalars(others) if (row.seat, row.name) in counting
        ],
    }


def retake(work: Work, ruling: RulingRow) -> None:
    step, episode = ruling.step, ruling.step.episode
    journal, entry = Journal(work, episode), _entry(ruling)
    kept, void = _steps(work, ruling)
    for later in void:
        later.make_void()
    timers.clear_timers(work, episode)
    episode.phase, episode.outcome = "playing", None
    ruling.right = entry.right
    facts = ruling_facts(ruling)
    remember_rulings(work, [facts])
    old_news = steps.last_event(work, episode)
    retaken = Retaken(step.number, ruling.seat, *ruling.wording, ruling.right)
    announce(work, episode, retaken, journal.former_holders(step.number))
    journal.append(entry)
    journal.store_events()
    number_rulings(work, step, journal.game.consulted)
    _redraw_what_was_seen(work, journal, step, asked_in(kept), asked_in(void))
    steps.advance(
        work, episode, journal, [seat.seat for seat in episode.seats], news_after=old_news
    )


def _redraw_what_was_seen(
    work: Work, journal: Journal, step: StepRow, kept: set[str], seen: set[str]
) -> None:
    """Redraws each unplayed draw with a question since shown, which may give others away."""
    entries = standing(journal.log)
    draws = [e for e in entries[: place_of_step(entries, step.number)] if isinstance(e, Drawn)]
    for number, drawn in enumerate(draws):
        unplayed = {question.id for question in drawn.questions} - kept
        if unplayed & seen:
            redraw(work, step.episode, journal, number, unplayed)
