"""The questions that have closed, set out so that a spectator can try them."""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import select

from bot.referee.invitations import open_to_entries
from bot.referee.qualifying import opening
from bot.referee.swaps import asked_in
from bot.store.log import read_log
from bot.store.models import Episode, EventRow, StepRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.log import Drawn, Redrawn
from rules.engine.questions import Question


def still_open(work: Work) -> set[str]:
    """Ids of questions that someone has yet to answer: a small bank puts one to two episodes."""
    steps = work.db.scalars(select(StepRow).where(StepRow.is_current))
    qualifiers = (opening(episode).qualifier for episode in open_to_entries(work))
    return asked_in(steps) | {question.id for question in qualifiers if question}


def closed_questions(
    work: Work, episode: Episode, events: Sequence[EventRow], withheld: Collection[str]
) -> list[Json]:
    """An event names a question and its solution. The log has its options and clues."""
    draws = (entry for entry in read_log(work, episode) if isinstance(entry, Drawn | Redrawn))
    drawn = {(each.text, each.answer): each for draw in draws for each in draw.questions}
    closed = {}
    for mark, seat in _marks(events):
        question = drawn.get((mark["question"], mark["solution"]))
        if question and question.id not in withheld:
            closed[question.id] = _posed(question) | {"got_by": seat if mark.get("right") else None}
    return list(closed.values())


def _marks(events: Sequence[EventRow]) -> Iterator[tuple[Json, int | None]]:
    for fields in (event.fields for event in events):
        marks = fields.get("marks")
        for mark in marks if isinstance(marks, list) else [fields]:
            if isinstance(mark, dict) and {"question", "solution"} <= mark.keys():
                yield mark, fields.get("recognized") or fields.get("seat")


def _posed(question: Question) -> dict[str, Json]:
    shown = ("kind", "text", "answer", "options", "clues", "theme", "instructions")
    return {name: getattr(question, name) for name in shown}
