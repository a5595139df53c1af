"""Overruling published rulings. Play goes back to the earliest, and goes on as one new take."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import lazyload

from bot.referee import admission, steps, timers
from bot.referee.bulk import collector_paused
from bot.referee.episodes import seat_numbers, standing_steps
from bot.referee.journal import Journal, announce
from bot.referee.rulings import (
    number_rulings,
    remember_rulings,
    ruling_facts,
    sameness_of,
    standing_rulings,
)
from bot.referee.swaps import asked_in, redraw
from bot.store.models import RulingRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.events import Event, Seat
from rules.engine.history import place_of_step, standing
from rules.engine.log import Drawn, Retake, Reversal

Answer = tuple[int, str, str, str]


@dataclass(frozen=True)
class Overruled:
    seat: Seat
    question: str
    answer: str
    right: bool


@dataclass(frozen=True)
class Retaken(Event):
    headline = True
    step: int
    seat: Seat
    question: str
    answer: str
    right: bool
    also: tuple[Overruled, ...] = ()
    """The other answers that are scored again."""
    later: tuple[Overruled, ...] = ()
    """Those whose part in the play is void with the rest."""


@dataclass(frozen=True)
class Overruling:
    """What reversing some rulings of one episode comes to."""

    step: StepRow
    entry: Retake
    rescored: list[RulingRow]
    later: list[RulingRow]
    changed: list[RulingRow]
    """Those that `entry` reverses."""
    covered: set[Answer]
    """The answers of all who gave one that was named."""
    would_count: list[Json]
    """Answers that come to count, though the host did not name them."""

    def facts(self) -> dict[str, Json]:
        """The rulings as they stand now."""
        first, *also = map(ruling_facts, self.rescored)
        return {"ruling": first, "also": also, "later": list(map(ruling_facts, self.later))}


@collector_paused()
def plan(work: Work, named: Sequence[RulingRow]) -> Overruling:
    """It gives away nothing of what the new take would deal."""
    named = sorted(named, key=lambda row: (row.step.number, row.number))
    step = named[0].step
    rows = _rows_of(work, step, named)
    alike = _with_the_same(work, named, rows)
    changed, covered = _changed(work, rows, alike), set(map(_answer, alike))
    first, *also = (Reversal(row.seat, row.name, not row.right) for row in changed)
    entry = Retake(step.number, first.seat, first.name, first.right, tuple(also))
    # Only a replay tells whether these come to count. A quiz has none, and is slow to replay.
    in_doubt = named[-1].step is not step or any(row.number is None for row in rows)
    counting = set(Journal(work, step.episode).what_if(entry).consulted if in_doubt else ())
    played = [row for row in rows if (row.seat, row.name) in counting]
    again = {_answer(row) for row in played}
    rescored = [row for row in named if row.step is step or _answer(row) in again]
    would_count = [
        ruling_facts(row) | {"right": row.right != (row in changed)}
        for row in played
        if row.number is None and _answer(row) not in covered
    ]
    later = [row for row in named if row not in rescored]
    return Overruling(step, entry, rescored, later, changed, covered, would_count)


def _rows_of(work: Work, step: StepRow, named: Sequence[RulingRow]) -> Sequence[RulingRow]:
    """Those that may change: on the same questions as the named, or yet to count."""
    texts = {row.question["text"] for row in named}
    may_change = RulingRow.question["text"].as_string().in_(texts) | RulingRow.number.is_(None)
    rows = select(RulingRow).filter_by(step_id=step.id).options(lazyload(RulingRow.person))
    return work.db.scalars(rows.where(may_change).order_by(RulingRow.id)).all()


def _with_the_same(
    work: Work, named: Sequence[RulingRow], of_first_step: Sequence[RulingRow]
) -> list[RulingRow]:
    """The rulings named, and those on the same answer in the same step, earliest step first."""
    wanted = {(row.step_id, sameness_of(row)) for row in named}
    _, *later = dict.fromkeys(row.step for row in named)
    rows = [*of_first_step, *(row for step in later for row in _rows_of(work, step, named))]
    return [row for row in rows if (row.step_id, sameness_of(row)) in wanted]


def _changed(work: Work, rows: Sequence[RulingRow], named: Sequence[RulingRow]) -> list[RulingRow]:
    """Which of a step's rows are reversed.

    At the express pace a step also holds answers given ahead, which its new take may play at
    once. Each then has the ruling of the later step that played it, or the host's reversal of that.
    """
    step = rows[0].step
    since = work.db.scalars(standing_rulings(step.episode).where(StepRow.number > step.number))
    ruled_since = {_answer(row): row.right for row in since}
    wanted = {_answer(row): not row.right for row in reversed(named)}

    def new_ruling(row: RulingRow) -> bool:
        latest = row.right if row.number else ruled_since.get(_answer(row), row.right)
        return wanted.get(_answer(row), latest)

    return [row for row in rows if new_ruling(row) != row.right]


def _answer(row: RulingRow) -> Answer:
    """The same for each step's copy of an answer that was given ahead."""
    return row.seat, row.name, row.question["text"], row.given


def split_at(work: Work, step: StepRow) -> tuple[Sequence[StepRow], Sequence[StepRow]]:
    """The steps that a retake of this one would keep, and those that it would void."""
    every = standing_steps(work, step.episode)
    kept = every.index(step) + 1
    return every[:kept], every[kept:]


@collector_paused()
def retake(work: Work, overruling: Overruling, by: str) -> None:
    """Every ruling named becomes a precedent, even one whose step is void."""
    step, episode = overruling.step, overruling.step.episode
    journal, named = Journal(work, episode), [*overruling.rescored, *overruling.later]
    kept, void = split_at(work, step)
    for later in void:
        later.make_void()
    timers.clear_timers(work, episode)
    was = episode.outcome if episode.crowd and not void else None
    episode.phase, episode.outcome = "playing", None
    for row in {*named, *overruling.changed}:
        row.right = not row.right
        if _answer(row) in overruling.covered:
            row.overruled_by = by
    remember_rulings(work, [ruling_facts(row) for row in named])
    old_news = steps.last_event(work, episode)
    announce(work, episode, _retaken(overruling), journal.former_holders(step.number))
    journal.append(overruling.entry)
    journal.store_events()
    admission.match_the_game(work, episode, journal.game.table.careers)
    number_rulings(work, step, journal.game.consulted)
    _redraw_what_was_seen(work, journal, step, asked_in(kept), asked_in(void))
    concerned = {row.seat for row in overruling.changed} if was else seat_numbers(episode)
    steps.advance(work, episode, journal, concerned, news_after=old_news, outcome_was=was)


def _retaken(overruling: Overruling) -> Retaken:
    first, *also = map(_overruled, overruling.rescored)
    later = tuple(map(_overruled, overruling.later))
    return Retaken(overruling.step.number, **vars(first), also=tuple(also), later=later)


def _overruled(row: RulingRow) -> Overruled:
    return Overruled(row.seat, *row.wording, row.right)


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
