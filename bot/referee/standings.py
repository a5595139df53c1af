"""The standings, by season and all-time: by winnings, and then by wins.

The database ranks them, so the top ten cost little however many have played.
"""

from typing import Any

from sqlalchemy import BigInteger, Select, SQLColumnExpression, cast, func, select

from bot.referee import league, seasons
from bot.shows import SHOWS
from bot.store.models import CareerRow, Person, SeasonRow, SeasonScore
from bot.store.work import Work
from rules.engine.codec import Json, dump, load
from rules.engine.league import Career
from rules.engine.reports import ScoreUnit

_Query = Select[*tuple[Any, ...]]


def table(work: Work, show: str, most: int | None = 10) -> Json:
    """A show's all-time standings, with those of the season that is running under `season`."""
    return {
        "title": SHOWS[show].title,
        "standings": _all_time(work, show, most),
        "season": season_table(work, seasons.present(work, show), most),
        "jackpot": league.jackpot(work, show),
    }


def season_table(work: Work, season: SeasonRow, most: int | None = 10) -> Json:
    """Those who tie for the top are all among its `leaders`. Nobody leads with nothing."""
    score = SeasonScore
    theirs = select(score.played, score.wins, score.winnings).select_from(score)
    theirs = theirs.filter_by(show=season.show, season=season.number)
    ranked = _ranked(theirs, score.winnings, score.wins)
    rows = [row._asdict() | unit_of(season.show) for row in work.db.execute(ranked.limit(most))]
    every = ranked.subquery()
    on_top = select(func.count()).where(every.c.rank == 1, (every.c.wins + every.c.winnings) > 0)
    return {
        "show": season.show,
        "title": SHOWS[season.show].title,
        "number": season.number,
        "called": season.name,
        "episodes": season.episodes,
        "standings": rows,
        "leaders": work.db.scalar(on_top),
    }


def unit_of(show: str) -> dict[str, bool]:
    """What a row adds if its winnings are not money."""
    return {"in_points": True} if SHOWS[show].unit == ScoreUnit.POINTS else {}


def _all_time(work: Work, show: str, most: int | None) -> list[Json]:
    winnings, wins = (
        cast(CareerRow.career[key].as_string(), BigInteger) for key in ("winnings", "wins")
    )
    ranked = _ranked(select(CareerRow.career).filter_by(show=show), winnings, wins)
    return [
        {"rank": row.rank, "name": row.name, **dump(load(Career, row.career)), **unit_of(show)}
        for row in work.db.execute(ranked.limit(most))
    ]


def _ranked(rows: _Query, *by: SQLColumnExpression[int]) -> _Query:
    """Adds each player's rank and name. Ties share a rank, and the next rank skips: 1, 1, 3."""
    rank = func.rank().over(order_by=[each.desc() for each in by]).label("rank")
    return rows.join(Person).add_columns(rank, Person.name).order_by(rank, Person.id)
