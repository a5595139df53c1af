"""The league as a sheet that imports to the same league. Those who were forgotten are not in it."""

from collections.abc import Iterator

from sqlalchemy import select

from bot.leagues.corrections import show_figures
from bot.leagues.forgotten import note_that_sheets_exist
from bot.leagues.importing import league_stands_at
from bot.leagues.sheet import OF_A_CAREER
from bot.referee import league
from bot.sheets.writing import csv_of, xlsx_of
from bot.shows import SHOWS
from bot.store.models import CareerRow, OutboxRow, Person
from bot.store.work import Work

_HEADINGS = (
    "name", "address", "show", "winnings", "wins", "played", "streak", "waits",
    "since retirement", "next episode", "next jackpot",
)  # fmt: skip


def export(work: Work, suffix: str) -> bytes:
    note_that_sheets_exist(work)
    if suffix == ".xlsx":
        return xlsx_of("League", _HEADINGS, _rows(work), {"name": 24, "address": 32})
    return csv_of(_HEADINGS, _rows(work))


def sheets_to_attach(work: Work, mail: OutboxRow) -> dict[str, bytes]:
    """By name. They are written as the mail is sent, so that no copy is stored."""
    answers = mail.facts.get("answers", ()) if mail.template == "desk" else ()
    suffixes = {a["fields"]["suffix"] for a in answers if a["kind"] == "desk_league_attached"}
    return {f"league{suffix}": export(work, suffix) for suffix in sorted(suffixes)}


def _rows(work: Work) -> Iterator[list[str | int]]:
    people = select(Person.name, Person.address, CareerRow.career).join(CareerRow.person)
    people = people.where(Person.address.contains("@")).order_by(Person.name, Person.address)
    for show in SHOWS:
        number, jackpot = league_stands_at(work, show), show_figures(work, show).get("jackpot")
        of_the_show: list[str | int] = [number, "" if jackpot is None else jackpot]
        careers = work.db.execute(people.where(CareerRow.show == show)).all()
        for name, address, career in careers:
            yield [name, address, show, *(career[each] for each in OF_A_CAREER), *of_the_show]
        if not careers and (number > 1 or league.jackpot(work, show) is not None):
            yield ["", "", show, *[""] * len(OF_A_CAREER), *of_the_show]
