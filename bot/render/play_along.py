"""The questions that have closed, set out so that a spectator can try them."""

from collections.abc import Collection, Iterable

from sqlalchemy import select

from bot.referee.invitations import open_to_entries
from bot.referee.qualifying import opening
from bot.referee.swaps import asked_in
from bot.store.log import read_log
from bot.store.models import Episode, StepRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.log import Drawn, Redrawn
from rules.engine.questions import Question
from rules.engine.reports import QuestionClosed


def still_open(work: Work) -> set[str]:
    """Ids of questions that someone has yet to answer: a small bank puts one to two episodes."""
    steps = work.db.scalars(select(StepRow).where(StepRow.is_current))
    qualifiers = (opening(episode).qualifier for episode in open_to_entries(work))
    return asked_in(steps) | {question.id for question in qualifiers if question}


def closed_questions(
    work: Work, episode: Episode, reports: Iterable[QuestionClosed], withheld: Collection[str]
) -> list[Json]:
    """A report names a question and its answer. The log has its options and clues."""
    draws = (entry for entry in read_log(work, episode) if isinstance(entry, Drawn | Redrawn))
    drawn = {(each.text, each.answer): each for draw in draws for each in draw.questions}
    closed = {}
    for report in reports:
        question = drawn.get((report.text, report.answer))
        if question and question.id not in withheld:
            closed[question.id] = _posed(question) | {"got_by": report.got_by}
    return list(closed.values())


def _posed(question: Question) -> dict[str, Json]:
    shown = ("kind", "text", "answer", "options", "clues", "theme", "instructions")
    return {name: getattr(question, name) for name in shown}
