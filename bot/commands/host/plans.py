"""Planning at the desk: `reserve`, `release` and `plans`."""

import re
from collections.abc import Sequence
from typing import cast

from sqlalchemy import select

from bot.commands.arguments import show_and_number, without_filler
from bot.commands.command import Extent, Who, host_command
from bot.commands.host.placing import Placer, rounds_meant
from bot.commands.host.plan_words import episode_in, split_place, theme_key
from bot.commands.order import Declined, Order, answer
from bot.questions import reservations, search
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import PlanCells
from bot.questions.pack_rows import copy_starter_pack
from bot.questions.reservations import EpisodeKey
from bot.questions.rows import CURRENT
from bot.referee.planning.drawing import theme_of
from bot.referee.planning.filling import still_due
from bot.referee.planning.reserving import chosen_for, of_theme, set_round
from bot.referee.planning.rounds import Outline
from bot.shows import SHOWS
from bot.store.models import BankRow, Reservation
from bot.store.work import Work
from rules.engine.codec import Json, load
from rules.engine.questions import Kind, Question

_MOST_AT_ONCE, _LONGEST_ORDER = 200, 2000
_NUMBERS = r"(?:(?:questions?|numbers?)\s*)?(#?\d(?:[\d\s#,&–-]|and|to|through)*)"
_RANGE = re.compile(r"(\d+)(?:\s*(?:-|–|to|through)\s*#?(\d+))?")
_RESERVE = rf"(?i)\W*?(?:{_NUMBERS}|(?:the )?theme\b:?(.+))\s{{}}\s(.+)"


@host_command("reserve", "questions", Who.HOST_NOT_QUIZZED, extent=Extent.WRAPPED_LINE)
def reserve(work: Work, order: Order) -> Json:
    """As in "12, 14 and 20-24 for net-poker 213 round 1", or "theme Birds for 213 round 2"."""
    copy_starter_pack(work)
    words = " ".join(order.words.split())[:_LONGEST_ORDER]
    tries = (re.fullmatch(_RESERVE.format(word), words) for word in ("for", "as", "in"))
    if not (found := next(filter(None, tries), None)):
        raise Declined("how_to_reserve")
    cells = split_place(found[3])
    if found[1]:
        outline = reserve_rows(work, _rows(work, found[1]), cells)
    else:
        outline = reserve_theme(work, found[2].strip(), cells)
    return answer("reserved", plan=plan_facts(outline))


def reserve_rows(work: Work, rows: Sequence[BankRow], cells: PlanCells) -> Outline:
    """Puts them last in their rounds. Raises BadQuestion."""
    slots = Placer(work, [(cells, load(Question, row.question)) for row in rows]).place()
    in_play = {each.row.id for each in reservations.kept(work, ~reservations.WAITING)}
    for row, slot in zip(rows, slots, strict=True):
        if isinstance(slot, BadQuestion):
            raise slot
        outline = slot.outline
        if row.id in in_play or search.wordings(work, row) & {q.id for q in outline.had}:
            raise BadQuestion("in_play", number=row.id)
        set_round(*slot, [*(each for each in chosen_for(*slot) if each is not row), row])
    return outline


def reserve_theme(work: Work, words: str, cells: PlanCells) -> Outline:
    """Reserves the theme's next questions: a round of toss-ups, or one category."""
    samples = _samples(work, words)
    slots = [Placer(work, [(cells, sample)]).place()[0] for sample in samples]
    fitting = (pair for pair in zip(slots, samples, strict=True) if isinstance(pair[0], tuple))
    slot, sample = next(fitting, (slots[0], samples[0]))
    if isinstance(slot, BadQuestion):
        raise slot
    outline, round = slot
    if not cells.round:
        raise Declined("how_to_reserve")
    about = {"episode": outline.facts, "round": round.name, "theme": sample.theme}
    chosen = chosen_for(outline, round)
    if outline.drawn[round]:
        raise BadQuestion("round_drawn", **about)
    if not round.category and any(row.theme != sample.theme for row in chosen):
        raise BadQuestion("round_planned", **about)
    held = sum(row.theme == sample.theme for row in chosen)
    rows = of_theme(outline, round, sample.theme)[: max((round.category or round.count) - held, 0)]
    if not rows and not held:
        raise BadQuestion("theme_taken", **about)
    # A preview may have filled another round with it.
    filled = reservations.kept(work, outline.key.rows, reservations.WAITING, ~Reservation.chosen)
    reservations.release(work, (each for each in filled if each.row.theme == sample.theme))
    set_round(outline, round, [*chosen, *rows])
    return outline


def _samples(work: Work, words: str) -> list[Question]:
    """One of each kind that the theme has, to stand for it."""
    held = select(BankRow.theme, BankRow.kind, BankRow.chained).where(CURRENT, BankRow.theme != "")
    found = sorted(work.db.execute(held.distinct()).all(), key=lambda row: row.kind != "text")
    if samples := [
        Question(cast(Kind, kind), "", "", theme=theme, chained=chained)
        for theme, kind, chained in found
        if theme_key(theme) == theme_key(words)
    ]:
        return samples
    raise BadQuestion("no_such_theme", given=words)


def _rows(work: Work, words: str) -> list[BankRow]:
    ranges = [(int(first), int(last or first)) for first, last in _RANGE.findall(words)]
    if (
        any(a > b or b >= 10**9 for a, b in ranges)
        or sum(b - a + 1 for a, b in ranges) > _MOST_AT_ONCE
    ):
        raise Declined("which_numbers", most=_MOST_AT_ONCE)
    rows = []
    for number in (n for first, last in ranges for n in range(first, last + 1)):
        if not (row := search.numbered(work, number)):
            raise Declined("no_such_bank_number", number=number)
        rows.append(row)
    return list(dict.fromkeys(rows))


@host_command("release", "questions", Who.HOST_NOT_QUIZZED, "unreserve")
def release(work: Work, order: Order) -> Json:
    """As in "question 12", "net-poker 213" or "net-poker 213 round 2"."""
    waiting = reservations.kept(work, reservations.WAITING)
    cells = split_place(re.sub(r"(?i)\bplan\b", " ", order.words))
    # A bare number may be an episode's as well as a question's.
    found = re.fullmatch(rf"(?i)\W*?{_NUMBERS}(?:please)?\W*", order.words[:_LONGEST_ORDER])
    may_be_an_episode = not re.search(r"(?i)question", order.words) and any(
        str(each.key.number) == without_filler(order.words) for each in waiting
    )
    if found and not may_be_an_episode:
        rows = _rows(work, found[1])
        going = [each for each in waiting if each.row in rows]
    elif not found and (cells.show or cells.episode):
        outline = _planned(work, cells, {each.key for each in waiting})
        going = [each for each in waiting if each.key == outline.key]
        if cells.round:
            rounds = rounds_meant(outline, cells.round)
            going = [each for each in going if any(map(each.is_for, rounds))]
    else:
        raise Declined("how_to_release")
    reservations.release(work, going)
    return answer("released", count=len(going))


def _planned(work: Work, cells: PlanCells, keys: set[EpisodeKey]) -> Outline:
    show, number = episode_in(f"{cells.show} {cells.episode}")
    fitting = [k for k in keys if (not show or k.show == show.name) and number in (None, k.number)]
    if len(fitting) != 1:
        raise Declined("how_to_release" if fitting else "released", count=0)
    return Outline(work, fitting[0])


@host_command("plans", "questions", Who.HOST_NOT_QUIZZED, "plan", "reserved", only_asks=True)
def plans(work: Work, order: Order) -> Json:
    show, number = show_and_number(order.words)
    held = select(Reservation.show, Reservation.episode).where(reservations.WAITING).distinct()
    keys = [
        EpisodeKey(name, episode)
        for name, episode in sorted(work.db.execute(held))
        if name in SHOWS and show in (None, SHOWS[name]) and number in (None, episode)
    ]
    return answer("plans", plans=[plan_facts(Outline(work, key)) for key in keys])


def plan_facts(outline: Outline) -> Json:
    """By number only: it shows no question."""
    plan = reservations.kept(outline.work, outline.key.rows, reservations.WAITING)
    rounds = []
    for round in (each for each in outline.rounds if not outline.is_over(each)):
        line = [each for each in plan if each.is_for(round) and each.reservation.chosen]
        chosen = [each.row for each in line]
        rounds.append(
            {
                "round": round,
                "due": still_due(outline, round),
                "numbers": [row.id for row in chosen],
                "themes": list(dict.fromkeys(row.theme for row in chosen if row.theme)),
                "mixed": round.kind == "text" and not theme_of(line, round),
                "used": sum(bool(row.last_drawn) for row in chosen),
            }
        )
    return {
        "episode": outline.facts,
        "next": outline.next_instead,
        "rounds": rounds,
        "filled": sum(not each.reservation.chosen for each in plan),
    }
