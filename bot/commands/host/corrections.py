"""The host's commands that correct a league's figures, and show the record of that."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Select, func, select

from bot.commands.arguments import known_person, without_filler
from bot.commands.command import Who, host_command
from bot.commands.host.setting import Setting, setting_in
from bot.commands.order import Declined, Order, answer
from bot.commands.paging import take_page
from bot.commands.recusal import keep_out
from bot.leagues import corrections
from bot.leagues.careers import corrected
from bot.leagues.corrections import Change, UnderWay, counting, show_figures
from bot.referee import league
from bot.referee.numbering import last_number
from bot.referee.people import people_behind
from bot.referee.standings import unit_of
from bot.sheets.faults import BadRow
from bot.shows import SHOWS
from bot.store.models import Correction, Person
from bot.store.work import Work
from rules.engine.codec import Json, dump

_PAGE, _SHOWN_OF_A_SHEET = 20, 3
_HINTS = ("jackpot", "winnings", "streak", "waits", "sits out", "next episode", "next show")


@host_command("set", "league", Who.HOST_IF_CHECKED, takes='!"-" <anything>', hints=_HINTS)
def set_figure(work: Work, order: Order) -> Json:
    try:
        asked = setting_in(work, order.words)
        keep_out_of_show(work, order, asked.show)
        changes = _of_person(work, asked, asked.person) if asked.person else [_of_show(work, asked)]
    except BadRow as fault:
        raise Declined("not_set", fault=fault.facts) from None
    if not (changes := [change for change in changes if change.before != change.after]):
        name, title = asked.person and asked.person.name, SHOWS[asked.show].title
        what = {"figure": asked.figure, "to": asked.value, **unit_of(asked.show)}
        return answer("set_already", name=name, title=title, **what)
    with unless_in_play():
        corrections.apply(work, changes, order.host)
    is_counting = asked.figure == "wait" and asked.value and counting(work, asked.show)
    return answer("corrected", **corrections.listed(work, changes), counts=bool(is_counting))


def keep_out_of_show(work: Work, order: Order, show: str) -> None:
    for episode in counting(work, show):
        keep_out(work, order, episode)


@contextmanager
def unless_in_play() -> Iterator[None]:
    """Declines a change that would alter an episode under way."""
    try:
        yield
    except UnderWay as refusal:
        raise Declined("league_in_play", refusal.episode, part=refusal.part) from None


def _of_show(work: Work, asked: Setting) -> Change:
    now, title = show_figures(work, asked.show), SHOWS[asked.show].title
    if asked.figure not in now:
        raise BadRow("no_jackpot", title=title)
    if asked.figure == "episode" and asked.value <= (last := last_number(work, asked.show)):
        raise BadRow("number_used", title=title, last=last)
    return Change(asked.show, None, {asked.figure: now[asked.figure]}, {asked.figure: asked.value})


def _of_person(work: Work, asked: Setting, person: Person) -> list[Change]:
    show, before = asked.show, league.career(work, asked.show, person)
    after = corrected(show, work.config.settings(SHOWS[show]), before, {asked.figure: asked.value})
    changes = [Change(show, person.id, dump(before), dump(after))]
    if after.streak and not before.streak:
        if not person.may_play or any(p.banned for p in people_behind(work, person.address)):
            raise Declined("cannot_play", name=person.name)
        if former := league.champion(work, show):
            theirs = league.career(work, show, former)
            changes.append(Change(show, former.id, dump(theirs), dump(replace(theirs, streak=0))))
    return changes


@host_command(
    "corrections", "league", Who.ANY_HOST, "(show | list) [the] corrections", only_asks=True
)
def list_corrections(work: Work, order: Order) -> Json:
    """The latest first. A name picks that person's."""
    words, page = take_page(order.words)
    theirs = select(Correction)
    if without_filler(words):
        theirs = theirs.filter_by(person_id=known_person(work, words.removeprefix("for ")).id)
    occasion = (Correction.at, Correction.host, Correction.file)
    occasions = theirs.with_only_columns(*occasion, func.count()).group_by(*occasion)
    latest = occasions.order_by(func.max(Correction.id).desc()).offset(_PAGE * page - _PAGE)
    found = work.db.execute(latest.limit(_PAGE + 1)).all()
    listed = [
        _occasion(work, theirs.filter_by(at=at, host=host, file=file), count)
        for at, host, file, count in found[:_PAGE]
    ]
    return answer("corrections", listed=listed, again=words, page=page, more=len(found) > _PAGE)


def _occasion(work: Work, made: Select[Correction], count: int) -> Json:
    rows = work.db.scalars(made.order_by(Correction.id).limit(2 * _PAGE)).all()
    first, rows = rows[0], rows[:_SHOWN_OF_A_SHEET] if rows[0].file else rows
    return {
        "at": first.at.isoformat(),
        "host": first.host,
        "file": first.file,
        "changes": [corrections.described(work, row) for row in rows],
        "more": count - len(rows),
    }
