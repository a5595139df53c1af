"""Drawing questions: the host's unused ones, then the pack's, then the oldest of the used."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from sqlalchemy import ColumnElement, Select, case, func, select

from bot.questions.pack_rows import copy_starter_pack, has_starter_pack
from bot.questions.rows import CURRENT, FREE, duplicate_key
from bot.store.log import logged_questions
from bot.store.models import BankRow, Episode
from bot.store.restores import back_of_the_bank
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.log import Start
from rules.engine.questions import THEMED, Need, Question

_USED = BankRow.last_drawn > 0
_OLDEST_FIRST = BankRow.last_drawn, BankRow.starter, BankRow.place_in_pack, BankRow.id


class OutOfQuestions(Exception):
    """The bank has too few of this kind that the episode may still be asked."""


def themes(work: Work, kinds: Collection[str] = THEMED) -> list[str]:
    named = select(BankRow.theme).where(CURRENT, BankRow.kind.in_(kinds), BankRow.theme != "")
    return sorted(work.db.scalars(named.distinct()))  # databases differ in how they sort text


def draw(
    work: Work, need: Need, had: Collection[Question] = (), barred: Collection[str] = ()
) -> tuple[tuple[Question, ...], bool]:
    """The questions, and whether any has been used before.

    None is like another, or like one that the episode has `had`, or one whose id is `barred`.
    """
    rows = next_rows(work, need, had, barred)
    reused = any(row.last_drawn for row in rows)
    mark_as_used(work, rows)
    return for_need(need, [load(Question, row.question) for row in rows]), reused


def next_rows(
    work: Work, need: Need, had: Collection[Question], barred: Collection[str]
) -> list[BankRow]:
    """What `draw` would give, with no mark on them. None is reserved."""
    if not has_starter_pack(work):
        copy_starter_pack(work)
    free = FREE & (BankRow.kind == need.kind) & _none_of({*barred, *(q.id for q in had)})
    theme = need.theme
    if theme is None and need.kind in THEMED:
        theme = _choose_theme(work, need, free)
    wanted = [] if theme is None else [theme]
    if theme is not None and need.kind in THEMED:
        wanted += _to_fill_in(work, need, free, theme)
    seen = work.db.scalars(select(BankRow.question).where(BankRow.fingerprint.in_(barred)))
    best = partial(_best, free, wanted, need.kind in THEMED, back_of_the_bank(work))
    return _first_unlike(work, best, need, [*had, *(load(Question, q) for q in seen)])


def mark_as_used(work: Work, rows: Sequence[BankRow]) -> None:
    for order, row in enumerate(rows, latest_draw(work) + 1):
        row.last_drawn = order


def for_need(need: Need, questions: Sequence[Question]) -> tuple[Question, ...]:
    """Players pick a category by its name, so one that is made of several themes has none."""
    if need.kind == "true_false" and need.theme is None and len({q.theme for q in questions}) > 1:
        return tuple(question.under("") for question in questions)
    return tuple(questions)


def drawn_by(work: Work, episode: Episode) -> list[Question]:
    """Its qualifier or paper and every draw, even those since thrown out or undone by a retake."""
    start = load(Start, episode.opening)
    given = start.paper.questions if start.paper else ()
    return [*filter(None, [start.qualifier]), *given, *logged_questions(work, episode)]


def latest_draw(work: Work) -> int:
    return work.db.scalar(select(func.max(BankRow.last_drawn))) or 0


def _none_of(ids: Collection[str]) -> ColumnElement[bool]:
    """Excludes these ids, and any question that had one of them before it was reworded."""
    numbers = select(func.coalesce(BankRow.replaced_by, BankRow.id))
    return BankRow.id.not_in(numbers.where(BankRow.fingerprint.in_(ids)).correlate(None))


def _best(
    free: ColumnElement[bool], themes: Sequence[str], is_themed: bool, back: int, count: int
) -> Select[BankRow]:
    """The best `count` are of the themes or among the oldest, so only those are sorted."""
    of_theme = select(BankRow.id).where(free, BankRow.theme.in_(themes))
    oldest = select(BankRow.id).where(free, ~BankRow.chained).order_by(*_OLDEST_FIRST).limit(count)
    off_theme = case(
        (BankRow.theme.in_(themes[:1]), 0),
        (BankRow.theme.in_(themes), 1),
        else_=2 * is_themed,
    )
    return (
        select(BankRow)
        .where(BankRow.id.in_(of_theme.correlate(None)) | BankRow.id.in_(oldest.correlate(None)))
        .order_by(_USED, BankRow.last_drawn > back, off_theme, *_OLDEST_FIRST)
    )


def _first_unlike(
    work: Work, best: Callable[[int], Select[BankRow]], need: Need, had: Collection[Question]
) -> list[BankRow]:
    """The best rows that duplicate neither each other nor a question in `had`."""
    known, rows, passed = set(map(duplicate_key, had)), list[BankRow](), 0
    while wanted := need.count - len(rows):
        page = work.db.scalars(best(passed + wanted).offset(passed).limit(wanted)).all()
        if len(page) < wanted:
            raise OutOfQuestions(need.kind)
        passed += wanted
        for row in page:
            if (asks := duplicate_key(load(Question, row.question))) not in known:
                known.add(asks)
                rows.append(row)
    return rows


def _to_fill_in(work: Work, need: Need, free: ColumnElement[bool], theme: str) -> list[str]:
    """For a theme that is short, the one other that makes up the rest, if any can.

    The host's own go first, then those with no theme, and then the largest, which can spare them.
    """
    left = select(func.count().filter(~_USED)).where(free, BankRow.theme == theme)
    short = need.count - (work.db.scalar(left) or 0)
    if short <= 0:
        return []
    own = func.count().filter(~BankRow.starter)
    others = (
        select(BankRow.theme)
        .where(free, ~_USED, BankRow.theme != theme, ~BankRow.chained)
        .group_by(BankRow.theme)
        .having(func.count() >= short)
        .order_by(own < short, BankRow.theme != "", func.count().desc(), func.min(BankRow.id))
    )
    return list(work.db.scalars(others.limit(1)))


def _choose_theme(work: Work, need: Need, free: ColumnElement[bool]) -> str | None:
    """Prefers a whole theme, then the host's own, one new to the episode, and the longest unused.

    The host's own are no leftovers, however few, if they have no theme or are all of one new one.
    """
    per_theme = (
        select(
            BankRow.theme,
            func.count().filter(~_USED, ~BankRow.starter),
            func.count().filter(~_USED),
            func.count(),
            func.max(BankRow.last_drawn),
            func.min(BankRow.place_in_pack),
            func.min(BankRow.id),
        )
        .where(free, ~BankRow.chained)
        .group_by(BankRow.theme)
    )
    wanted = max(need.count, need.expect)
    ranked, found = [], work.db.execute(per_theme).all()
    all_own = sum(own for _, own, *_ in found)
    for theme, own, unused, held, *age in found:
        is_whole = unused >= wanted or (own > 0 and (not theme or own == held == all_own))
        size = min(unused or held, wanted)
        ranked.append((not is_whole, not own, not unused, theme in need.avoid, -size, age, theme))
    return min(ranked)[-1] if ranked else None
