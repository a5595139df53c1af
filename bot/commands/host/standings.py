"""The host's commands that show a league: its standings, and its players."""

import re

from sqlalchemy import ColumnElement, func, select

from bot.commands.arguments import without_filler
from bot.commands.command import Who, host_command
from bot.commands.host.setting import take_show
from bot.commands.order import Declined, Order, answer
from bot.commands.paging import take_page
from bot.leagues.corrections import counting, show_figures
from bot.referee import league, standings
from bot.shows import SHOWS
from bot.store.models import CareerRow, Person
from bot.store.work import Work
from rules.engine.codec import Json

_PAGE, _TOP, _LONGEST_TABLE = 50, 20, 500
_WAIT = CareerRow.career["wait"].as_integer()
_NOT_FORGOTTEN = Person.address.contains("@")


@host_command(
    "standings", "league", Who.ANY_HOST, "(show | league) [the] standings", only_asks=True
)
def show_standings(work: Work, order: Order) -> Json:
    """As in "net-poker top 100"."""
    words, *top = re.split(r"(?i)\btop (\d{1,9})\b", order.words, maxsplit=1)
    show, rest = take_show(" ".join([words, *top[1:]]).rstrip("?"))
    if without_filler(rest):
        raise Declined("which_show", shows=list(SHOWS))
    most = min(max(int(top[0]), 1), _LONGEST_TABLE) if top else _TOP
    shows = [show] if show else shows_with_players(work)
    return answer(
        "standings",
        tables=[standings.table(work, name, most) | {"jackpot": None} for name in shows],
        leagues=[league_facts(work, name) for name in shows],
        most=most,
    )


@host_command("players", "league", Who.ANY_HOST, "(list | show) [the] players", only_asks=True)
def show_players(work: Work, order: Order) -> Json:
    """As in "net-poker page 2", or part of a name or an address."""
    words, page = take_page(order.words)
    show, rest = take_show(words)
    sought = rest.strip(" .,?!\"'<>") if without_filler(rest) else ""
    shows = [show] if show else shows_with_players(work)
    fitting = CareerRow.show.in_(shows) & _NOT_FORGOTTEN & _matches(sought)
    rows = select(CareerRow).join(CareerRow.person).where(fitting)
    total = work.db.scalar(rows.with_only_columns(func.count())) or 0
    in_order = rows.order_by(func.lower(Person.name), Person.id, CareerRow.show)
    return answer(
        "players",
        leagues=[] if sought or page > 1 else [_with_waits(work, name) for name in shows],
        players=list(
            map(_player, work.db.scalars(in_order.offset(_PAGE * page - _PAGE).limit(_PAGE)))
        ),
        words=sought,
        again=words,
        page=page,
        pages=-(-total // _PAGE),
    )


def shows_with_players(work: Work) -> list[str]:
    played = set(work.db.scalars(select(CareerRow.show).distinct()))
    return [show for show in SHOWS if show in played]


def league_facts(work: Work, show: str) -> dict[str, Json]:
    champion, figures = league.champion(work, show), show_figures(work, show)
    theirs = select(func.count()).select_from(CareerRow).filter_by(show=show)
    return {
        "key": show,
        "is_league": SHOWS[show].league,
        "title": SHOWS[show].title,
        "players": work.db.scalar(theirs),
        "waiting": work.db.scalar(theirs.where(_WAIT > 0)),
        "champion": champion and champion.name,
        "streak": league.career(work, show, champion).streak,
        "jackpot": figures.get("jackpot"),
        "next": figures["episode"],
        "under_way": [episode.number for episode in counting(work, show)],
    }


def _with_waits(work: Work, show: str) -> Json:
    waiting = select(Person.name, _WAIT).join(CareerRow).where(CareerRow.show == show, _WAIT > 0)
    rows = work.db.execute(waiting.order_by(_WAIT, Person.name).limit(_PAGE))
    return league_facts(work, show) | {"waits": [{"name": n, "wait": wait} for n, wait in rows]}


def _matches(words: str) -> ColumnElement[bool]:
    in_name = Person.name.icontains(words, autoescape=True)
    return in_name | Person.address.icontains(words, autoescape=True)


def _player(row: CareerRow) -> Json:
    person = row.person
    return {
        "name": person.name,
        "address": person.address,
        "title": SHOWS[row.show].title,
        "barred": "banned" if person.banned else None if person.subscribed else "unsubscribed",
        **row.career,
        **standings.unit_of(row.show),
    }
