"""An episode's log, as stored."""

from sqlalchemy import select

from bot.store.models import Episode, LogRow
from bot.store.work import Work
from rules.engine.log import Drawn, Entry, Redrawn, dump_entry, load_entry
from rules.engine.questions import Question


def read_log(work: Work, episode: Episode, *kinds: str) -> list[Entry]:
    """All of it, or its entries of these kinds. One step's moves may be a crowd's."""
    rows = select(LogRow.entry).filter_by(episode_id=episode.id).order_by(LogRow.id)
    if kinds:
        rows = rows.where(LogRow.entry["kind"].as_string().in_(kinds))
    return [load_entry(entry) for entry in work.db.scalars(rows)]


def logged_questions(work: Work, episode: Episode) -> list[Question]:
    """Those of every draw, even if since thrown out or undone by a retake."""
    entries = read_log(work, episode, Drawn.kind, Redrawn.kind)
    draws = (entry for entry in entries if isinstance(entry, Drawn | Redrawn))
    return [question for draw in draws for question in draw.questions]


def write_entry(work: Work, episode: Episode, entry: Entry) -> None:
    work.db.add(LogRow(episode_id=episode.id, entry=dump_entry(entry)))
    for question in entry.questions if isinstance(entry, Drawn | Redrawn) else ():
        if credit := question.credit:
            so_far = episode.credited or {}
            episode.credited = so_far | {credit: [*so_far.get(credit, ()), question.text]}
