"""An episode draws what its plan keeps for the round, and then from the bank."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from sqlalchemy import select

from bot.questions import bank, reservations
from bot.questions.reservations import WAITING, EpisodeKey, Kept
from bot.questions.rows import duplicate_key
from bot.referee.planning.rounds import round_for, rounds_of, settings_for
from bot.shows import SHOWS
from bot.store.log import read_log
from bot.store.models import UNDER_WAY, BankRow, Episode, Reservation, StepRow, Turn
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.log import Restored
from rules.engine.questions import THEMED, Need, Question, Round


def key_of(episode: Episode) -> EpisodeKey:
    return EpisodeKey(episode.show, episode.number)


def draw(
    work: Work, episode: Episode, need: Need, had: Sequence[Question], barred: Collection[str]
) -> tuple[tuple[Question, ...], bool]:
    """As `bank.draw`. If the bank runs dry, it takes back what only a preview had kept."""
    try:
        return _draw(work, episode, need, had, barred)
    except bank.OutOfQuestions:
        plan = reservations.kept(work, key_of(episode).rows, WAITING, ~Reservation.chosen)
        elsewhere = (each for each in plan if each.reservation.round != need.round.lower())
        reservations.release(work, (each for each in elsewhere if each.row.kind == need.kind))
        return _draw(work, episode, need, had, barred)


def _draw(
    work: Work, episode: Episode, need: Need, had: Sequence[Question], barred: Collection[str]
) -> tuple[tuple[Question, ...], bool]:
    if not (plan := reservations.kept(work, key_of(episode).rows)):
        return bank.draw(work, need, had, barred)
    show = SHOWS[episode.show]
    round = round_for(need, rounds_of(show, settings_for(work, show, episode)))
    line = _in_line(plan, round, need, had) if round else []
    due = line[: need.count]
    rest: Sequence[Question] = ()
    reused = False
    if len(due) < need.count:
        wanted = to_follow(replace(need, count=need.count - len(due)), due, plan)
        rest, reused = bank.draw(work, wanted, [*had, *(each.question for each in plan)], barred)
    reused |= any(each.row.last_drawn and not each.reservation.chosen for each in due)
    for each in due:
        each.reservation.drawn_before = each.row.last_drawn
    bank.mark_as_used(work, [each.row for each in due])
    questions = [*(each.question for each in due), *rest]
    opens_theme = need.kind == "text" and need.theme is None
    if round and due and opens_theme and not theme_of(line, round):
        questions = [question.under("") for question in questions]
    return bank.for_need(need, questions), reused


def _in_line(plan: list[Kept], round: Round, need: Need, had: Sequence[Question]) -> list[Kept]:
    """The reserved questions that may meet this need, in order."""
    asked = set(map(duplicate_key, had))
    own = [each for each in plan if each.is_for(round)]
    if round.category and need.theme is None:
        own = next(iter(fresh_categories(own, round).values()), [])
    elif round.category:
        own = [each for each in own if each.row.theme == need.theme]
    return [each for each in own if each.is_waiting and duplicate_key(each.question) not in asked]


def fresh_categories(own: Sequence[Kept], round: Round) -> dict[int, list[Kept]]:
    """Those of a round's categories from which nothing has been drawn, by their first place."""
    groups = groupby(own, lambda each: each.reservation.place // round.category)
    categories = {number * round.category: list(group) for number, group in groups}
    return {at: group for at, group in categories.items() if all(k.is_waiting for k in group)}


def theme_of(line: Sequence[Kept], round: Round) -> str:
    """What the players are told. A round that the host has made of several themes has none."""
    chosen = [each for each in line[: round.count or None] if each.reservation.chosen]
    themes = {each.row.theme for each in chosen or line[:1]}
    return themes.pop() if len(themes) == 1 else ""


def to_follow(need: Need, before: Sequence[Kept], plan: Sequence[Kept]) -> Need:
    """The need as the bank gets it: on the theme of those before, or on none that is planned."""
    if need.kind not in THEMED or need.theme is not None:
        return need
    if before:
        return replace(need, theme=before[0].row.theme)
    return replace(need, avoid=(*need.avoid, *{each.row.theme for each in plan}))


def release_seen(work: Work, episode: Episode, barred: Collection[str]) -> int:
    """Releases those that a host who plays has been shown. Returns how many a host had chosen."""
    if not barred:
        return 0
    shown = work.db.scalars(select(BankRow.question).where(BankRow.fingerprint.in_(barred)))
    known = {duplicate_key(load(Question, each)) for each in shown}
    renumbered = set(
        work.db.scalars(select(BankRow.replaced_by).where(BankRow.fingerprint.in_(barred)))
    )
    plan = reservations.kept(work, key_of(episode).rows, WAITING)
    seen = [k for k in plan if k.row.id in renumbered or duplicate_key(k.question) in known]
    reservations.release(work, seen)
    return sum(each.reservation.chosen for each in seen)


def release_passed(work: Work, episode: Episode) -> None:
    """Releases what was kept for the numbers that this episode's has passed over."""
    open_ones = select(Episode.number).where(
        Episode.show == episode.show, Episode.phase.in_(UNDER_WAY)
    )
    earlier = (Reservation.show == episode.show) & (Reservation.episode < episode.number)
    reservations.release_all(work, earlier, Reservation.episode.not_in(open_ones))


def end_plan(work: Work, episode: Episode) -> None:
    """Releases all that was kept. What it drew but put to nobody is as it was before."""
    plan = reservations.kept(work, key_of(episode).rows, ~WAITING)
    # Play that a restore has lost may have shown any of them.
    if plan and not any(isinstance(entry, Restored) for entry in read_log(work, episode)):
        asked = _asked(work, episode)
        for each in plan:
            if each.row.id not in asked and each.reservation.round != "qualifier":
                each.row.last_drawn = each.reservation.drawn_before or 0
    reservations.release_all(work, key_of(episode).rows)


def _asked(work: Work, episode: Episode) -> set[int]:
    """The numbers of the questions that any step put to a player, in any of their wordings."""
    turns = select(Turn.asks).join(StepRow).where(StepRow.episode_id == episode.id)
    ids = {ask.get("question_id") for asks in work.db.scalars(turns) for ask in asks} - {None}
    rows = select(BankRow.id, BankRow.replaced_by).where(BankRow.fingerprint.in_(ids))
    return {now or number for number, now in work.db.execute(rows)}
