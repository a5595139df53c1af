"""From a file to what its rows say of people. Who they are is settled later, in `matching`."""

from collections import defaultdict

from bot.leagues import values
from bot.leagues.columns import header_in
from bot.leagues.sheet import LeagueSheet
from bot.leagues.table_reader import TableReader
from bot.sheets import delimited, workbook
from bot.sheets.faults import BadFile, BadRow
from bot.sheets.files import text_of
from bot.sheets.tables import tables_in

MOST_PEOPLE = 50_000


def read_league(name: str, content: bytes) -> LeagueSheet:
    """Raises BadFile."""
    text = text_of(content)
    sheets = workbook.sheets_in(content) if text is None else [delimited.sheet_in(text, header_in)]
    tables, passed_over = tables_in(filter(None, sheets), lambda _, row: header_in(row))
    if not any(table.header.has_figures for table in tables):
        raise BadFile("no_league_header")
    if sum(len(table.rows) for table in tables) > MOST_PEOPLE:
        raise BadFile("too_many_rows", limit=MOST_PEOPLE)
    sheet, titled = LeagueSheet(name.encode(errors="replace").decode()), dict[str, str]()
    for number, table in enumerate(tables):
        above = values.show_mentioned(table.title) or values.show_mentioned(table.sheet)
        reader = TableReader(sheet, table, number, titled.get(table.sheet, above))
        (sheet.lines if table.header.has_figures else sheet.roster).extend(reader.lines())
        titled[table.sheet] = reader.show
    if passed_over:
        sheet.note("sheets_ignored", names=passed_over)
    return sheet


def fill_in_shows(sheet: LeagueSheet, given: str) -> None:
    """A blank cell stands for the only show in its table. With none, `given` holds."""
    named = defaultdict[int, set[str]](set)
    for line in sheet.lines:
        if line.show or (line.fault and line.fault.reason == "unknown_show"):
            named[line.table].add(line.show)
    otherwise = given or ("" if named else values.show_mentioned(sheet.name))
    if not otherwise and not named and sheet.lines:
        raise BadFile("no_show")
    for line in sheet.lines:
        if not line.show and not (line.fault and line.fault.reason == "unknown_show"):
            shows = named[line.table] or {otherwise}
            line.show = next(iter(shows)) if len(shows) == 1 else ""
            line.fault = line.fault or (None if line.show else BadRow("missing", field="show"))
