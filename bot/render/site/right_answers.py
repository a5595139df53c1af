"""Each player's share of right answers in a show, in all and by theme.

At a table, an answer counts if it was ruled on in public: not a pass, nor one that lost the buzz.
On an answer sheet every question counts, and single marks are private. So a theme takes them in
whole fives, and its share is blurred at both ends, where it would tell how each of them went.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from sqlalchemy import select

from bot.render.site.summaries import Summary
from bot.render.transcript import fit_to_publish
from bot.store.log import logged_questions
from bot.store.models import Episode, EventRow, RulingRow, SeatRow, StepRow
from bot.store.work import Store, Work
from rules.engine.codec import Json
from rules.parts.open_quizzes import AnswersGiven, AnswerSheet

BATCH = 5
LOWEST_SHARE, HIGHEST_SHARE = 100 // BATCH, 100 - 100 // BATCH


@dataclass(frozen=True, slots=True)
class ThemeMark:
    person: int
    theme: str
    right: bool


def right_answers(store: Store, oldest_first: Sequence[Summary]) -> list[Json]:
    """The most right answers first. Each episode is read in a transaction of its own."""
    is_private = any(episode.has_private_marks for episode in oldest_first)
    marks: dict[int, dict[str, bytearray]] = defaultdict(lambda: defaultdict(bytearray))
    at_tables = [episode.id for episode in oldest_first if not episode.has_private_marks]
    sheets = (store.transact(_sheets, e.id) for e in oldest_first if e.has_private_marks)
    for found in chain([store.transact(_rulings, at_tables)], sheets):
        for mark in found:
            marks[mark.person][mark.theme].append(mark.right)
    rows = (_row(person, themes, is_private) for person, themes in marks.items())
    # To publish a score of nothing would be to publish every mark.
    shown = (row for row in rows if row["right"] or not is_private)
    return sorted(shown, key=lambda row: (-row["right"], row["of"], row["person"]))


def _row(person: int, themes: dict[str, bytearray], is_private: bool) -> Json:
    by_use = sorted(themes.items(), key=lambda pair: (not pair[0], -len(pair[1]), pair[0]))
    if is_private:
        cells = [{"theme": t} | _blurred(marks) for t, marks in by_use if len(marks) >= BATCH]
    else:
        cells = [{"theme": theme} | _exact(marks) for theme, marks in by_use]
    return {"person": person, "themes": cells} | _exact(bytearray().join(themes.values()))


def _exact(marks: bytearray) -> dict[str, int]:
    return {"right": sum(marks), "of": len(marks), "share": round(100 * sum(marks) / len(marks))}


def _blurred(marks: bytearray) -> dict[str, int]:
    counted = _exact(marks[: len(marks) // BATCH * BATCH])
    return {"of": counted["of"], "share": min(max(counted["share"], LOWEST_SHARE), HIGHEST_SHARE)}


def _rulings(work: Work, episodes: list[int]) -> list[ThemeMark]:
    themes = (RulingRow.question[key].as_string() for key in ("bank_theme", "theme"))
    rows = select(RulingRow.person_id, RulingRow.right, *themes).join(StepRow)
    counted = rows.where(StepRow.state == "closed", RulingRow.number > 0)
    found = work.db.execute(counted.where(RulingRow.episode_id.in_(episodes)))
    return [ThemeMark(person, _theme(own, asked), right) for person, right, own, asked in found]


def _sheets(work: Work, episode: int) -> list[ThemeMark]:
    drawn = logged_questions(work, work.db.get_one(Episode, episode))
    themes = {question.text: _theme(question.bank_theme, question.theme) for question in drawn}
    seats = select(SeatRow.seat, SeatRow.person_id).filter_by(episode_id=episode)
    holders = {row.seat: row.person_id for row in work.db.execute(seats)}
    told = select(EventRow.kind, EventRow.fields).filter_by(episode_id=episode, void=False)
    told = told.where(EventRow.kind.in_((AnswerSheet.kind, AnswersGiven.kind)))
    marks: list[ThemeMark] = []
    asked: list[str] = []
    # The sheets come before the event that gives their questions.
    for kind, fields in work.db.execute(told.order_by(EventRow.id.desc())):
        if kind == AnswersGiven.kind:
            asked = [themes.get(each["question"], "") for each in fields["marks"]]
        else:
            pairs = zip(asked, fields["right"], strict=False)  # the tie-breaker has no mark
            marks += (ThemeMark(holders[fields["seat"]], theme, right) for theme, right in pairs)
    return marks


@lru_cache(maxsize=256)
def _theme(own: str | None, asked_under: str | None) -> str:
    """A question that stood in for one of another theme counts under its own."""
    return str(fit_to_publish((asked_under if own is None else own) or ""))
