"""Fills what a plan leaves open from the bank, and keeps it, so that a preview comes true."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.questions import bank, reservations
from bot.questions.reservations import Kept
from bot.referee.planning.drawing import fresh_categories, to_follow
from bot.referee.planning.rounds import Outline
from bot.store.models import BankRow
from rules.engine.questions import THEMED, Need, Question, Round


def still_due(outline: Outline, round: Round) -> int:
    """How many more it will draw, however the play goes."""
    return max(round.count - outline.drawn[round], 0)


def fill(outline: Outline, barred: Collection[str]) -> None:
    """Spares come last, so that they take nothing that a later round is sure to need."""
    rounds = [each for each in outline.rounds if not outline.is_over(each)]
    for with_spares in (False, True):
        for round in rounds:
            wanted = still_due(outline, round) + round.spares * with_spares
            if round.category:
                _fill_categories(outline, round, wanted, barred)
            else:
                _fill_line(outline, round, wanted, barred)


def _own(outline: Outline, round: Round) -> list[Kept]:
    plan = reservations.kept(outline.work, outline.key.rows)
    return [each for each in plan if each.is_for(round)]


def _fill_line(outline: Outline, round: Round, wanted: int, barred: Collection[str]) -> None:
    own = _own(outline, round)
    first = own[-1].reservation.place + 1 if own else 0
    places = range(first, first + wanted - sum(each.is_waiting for each in own))
    _add(outline, round, places, own, barred)


def _fill_categories(outline: Outline, round: Round, wanted: int, barred: Collection[str]) -> None:
    own, size = _own(outline, round), round.category
    fresh = fresh_categories(own, round)
    touched = {each.reservation.place // size * size for each in own if not each.is_waiting}
    first = max(touched, default=-size) + size
    for start in range(first, first + wanted, size):
        held = fresh.get(start, [])
        taken = {each.reservation.place for each in held}
        _add(
            outline, round, [p for p in range(start, start + size) if p not in taken], held, barred
        )


def _add(
    outline: Outline,
    round: Round,
    places: Sequence[int],
    before: Sequence[Kept],
    barred: Collection[str],
) -> None:
    """Keeps a question for each place, or for as many as the bank can."""
    if not places:
        return
    work = outline.work
    plan = reservations.kept(work, outline.key.rows)
    need = Need(round.kind, len(places), _theme_under_way(outline, round))
    need = replace(need, avoid=tuple(question.theme for question in outline.had))
    had = [*outline.had, *(each.question for each in plan)]
    rows = _as_many(outline, to_follow(need, before, plan), had, barred)
    for place, row in zip(places, rows, strict=False):
        work.db.add(reservations.keep(outline.key, round, row.id, place, chosen=False))


def _theme_under_way(outline: Outline, round: Round) -> str | None:
    """The theme that the round has begun on, or that the episode was opened with."""
    if round.kind not in THEMED or round.category or not outline.episode:
        return None
    if outline.drawn[round]:
        return next(draw[0].theme for each, draw in outline.draws if each == round)
    is_first = [round] == [each for each in outline.rounds if each.kind == "text"][:1]
    return outline.episode.opening["theme"] if is_first else None


def _as_many(
    outline: Outline, need: Need, had: Sequence[Question], barred: Collection[str]
) -> list[BankRow]:
    try:
        return bank.next_rows(outline.work, need, had, barred)
    except bank.OutOfQuestions:
        return _as_many(outline, replace(need, count=need.count - 1), had, barred)
