"""Leagues imported from text, and read back."""

from sqlalchemy import select

from bot.commands.host.imports import refusal
from bot.commands.host.league_sheets import bring_league
from bot.commands.order import Declined, Order
from bot.leagues.reading import read_league
from bot.render.voice import Voice
from bot.sheets.faults import BadFile
from bot.store.models import CareerRow
from rules.engine.codec import load
from rules.engine.league import Career

HEADER = "name,address,show,winnings,wins,played,streak,waits\n"
LEAGUE = HEADER + (
    'Ann,ann@example.org,Net Poker,"$125,000",5,9,2,\n'
    "Bob,bob@example.org,Net Poker,12500,1,4,,\n"
    "Cy,cy@example.org,Net Poker,0,0,1,,\n"
    "Di,di@example.org,Net Poker,900,0,2,,3\n"
)


def bring(work, content, name="league.csv", show="", update=False):
    """The report, on one line."""
    try:
        sheet = read_league(name, content.encode() if isinstance(content, str) else content)
        told = bring_league(work, Order(), sheet, show, update)
    except BadFile as fault:
        told = refusal(name, fault)
    except Declined as declined:
        told = declined.answer
    return " ".join(Voice().event(told).split())


def careers(work, show="net-poker"):
    rows = work.db.scalars(select(CareerRow).filter_by(show=show))
    return {row.person.name: load(Career, row.career) for row in rows}
