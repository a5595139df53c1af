"""Reads the rows below one header: players, titles, totals and the show's own figures."""

import re
from contextlib import suppress

from bot.leagues import values
from bot.leagues.columns import LeagueHeader
from bot.leagues.sheet import OF_A_CAREER, LeagueSheet, SheetLine
from bot.sheets.faults import BadRow
from bot.sheets.grid import Place, Quoted, Row, cell_at, text_at
from bot.sheets.tables import SheetTable
from bot.sheets.text import tidy

_OF_A_SHOW = ("jackpot", "episode")
_LONGEST_CELL = 300
_BLANK = ("", "n/a", "N/A")
_TOTAL = re.compile(r"(?i)(?:grand |sub ?-?)?(?:totals?|sum|average|avg)\W*")
_LABELLED = re.compile(
    r"(?i)(?:the )?(?:(?:current |next )?(?:outlaw['’]?s? )?(?P<jackpot>jackpot)"
    r"|next (?:episode|ep\.?|show|game)(?: number| no\.?| #)?)"
    r"(?: is)?(?: now)?(?::| =)? (?P<value>.+)"
)
_CROWNED = re.compile(r"(?i) ?\((?:current |reigning )?champ(?:ion)?\)$")
_FOOTNOTE_MARKS = "*†‡ "
_BEFORE_A_COMMA, _AFTER_A_COMMA = re.compile(r"\D*[1-9]\d{0,2}"), re.compile(r"\d{3}(?:\.\d\d)?")


class TableReader:
    def __init__(
        self, sheet: LeagueSheet, table: SheetTable[LeagueHeader], number: int, show: str
    ) -> None:
        self._sheet, self._table, self._number = sheet, table, number
        self._columns = table.header.columns()
        self.show = show
        """The one that the latest title names."""

    def lines(self) -> list[SheetLine]:
        self._note_columns()
        lines, totals = [], []
        for number, row in self._table.rows:
            line = SheetLine(Place("row", number, self._table.sheet), self._number, show=self.show)
            if isinstance(row, BadRow):
                line.fault = row
            elif show := _show_in_title(row):
                self.show = show
                continue
            elif _is_a_total(row):
                totals.append(line.place)
                continue
            elif found := _LABELLED.fullmatch(_label_and_value(row)):
                _read_labelled(line, "jackpot" if found["jackpot"] else "episode", found["value"])
            elif self._is_unused(row):
                continue
            else:
                self._fill(line, row)
            lines.append(line)
        if totals:
            self._sheet.note("totals", places=totals[:10])
        return lines

    def _note_columns(self) -> None:
        cells, used = self._table.header.cells, self._columns.values()
        taken = [[field, cells[column]] for field, column in self._columns.items()]
        self._sheet.note("league_columns", columns=taken, sheet=self._table.sheet)
        if ignored := [cell for column, cell in enumerate(cells) if cell and column not in used]:
            self._sheet.note("league_columns_ignored", names=ignored)

    def _is_unused(self, row: Row) -> bool:
        """As below the last player, where formulas and row numbers go on."""
        cells = (row[c] for f, c in self._columns.items() if c < len(row) and f != "show")
        return all(isinstance(c, str) and not tidy(c).strip("$0.,- ") for c in cells)

    def _fill(self, line: SheetLine, row: Row) -> None:
        """The title is read first, so that a second champion shows even in a bad row."""
        try:
            self._check_whole(row)
            self._read_show(line, row)
            self._read_title(line, row)
            self._read_person(line, row)
            line.figures |= self._figures(row, OF_A_CAREER)
            line.of_the_show = self._figures(row, _OF_A_SHOW)
        except BadRow as fault:
            line.fault = fault

    def _check_whole(self, row: Row) -> None:
        """An unquoted "12,500" makes two cells, and shifts the rest."""
        separator, width = self._table.separator, len(self._table.header.cells)
        amounts = {self._columns[f] for f in values.AMOUNTS if f in self._columns}
        large = {*amounts, self._columns.get("episode")} if len(row) == width else set()
        for column in (column for column in amounts if column + 1 not in large):
            first, second = text_at(row, column), text_at(row, column + 1)
            is_bare = separator == "," and not any(isinstance(c, Quoted) for c in (first, second))
            is_thousands = _BEFORE_A_COMMA.fullmatch(first) and _AFTER_A_COMMA.fullmatch(second)
            if is_bare and (is_thousands or second == "00"):
                raise BadRow("maybe_split", given=f"{first},{second}", separator=separator)
        if separator and any(str(cell).strip() for cell in row[width:]):
            raise BadRow("extra_cells", separator=separator.replace("\t", "tab"))

    def _read_show(self, line: SheetLine, row: Row) -> None:
        if typed := self._cell(row, "show"):
            line.show = values.show_called(typed)

    def _read_title(self, line: SheetLine, row: Row) -> None:
        line.assumed = {field: 0 for field in ("streak", "wait") if field in self._columns}
        line.figures = self._figures(row, ("streak",))
        if "champion" in self._columns:
            typed = self._cell(row, "champion")
            line.assumed["streak"] = int(bool(typed) and values.is_yes(typed))
            if typed and line.crowns != bool(line.assumed["streak"]):
                raise BadRow("title_and_streak", given=typed, streak=line.figures["streak"])

    def _read_person(self, line: SheetLine, row: Row) -> None:
        name, first, last = (self._cell(row, f) for f in ("name", "first name", "last name"))
        if "@" in name:
            with suppress(BadRow):  # "Ann @ home" is only a name
                name, line.address = values.name_and_address(name)
        if (typed := self._cell(row, "address")).strip("-–—?"):
            beside, address = values.name_and_address(typed)
            if line.address not in ("", address):
                raise BadRow("several_addresses", given=f"{line.address}, {address}")
            name, line.address = name or ("" if first else beside), address
        given = first if last else ""
        line.name = name if last in name and name else f"{given or name or first} {last}".strip()
        line.name = line.name.strip(_FOOTNOTE_MARKS)
        if _CROWNED.search(line.name) and ("streak" not in line.assumed or line.crowns):
            line.name, line.assumed["streak"] = _CROWNED.sub("", line.name), 1
        if "\ufffd" in line.name:
            raise BadRow("garbled", field="name")

    def _figures(self, row: Row, fields: tuple[str, ...]) -> dict[str, int]:
        found = {}
        for name in fields:
            if typed := self._cell(row, name):
                found[name] = values.figure_in(name, typed)
                if name in values.AMOUNTS and values.is_worth_showing(typed):
                    self._sheet.spellings[typed] = found[name]
        return found

    def _cell(self, row: Row, field: str) -> str:
        text = tidy(cell_at(row, self._columns[field])) if field in self._columns else ""
        if len(text) > _LONGEST_CELL:
            raise BadRow("too_long", field=field, limit=_LONGEST_CELL)
        return "" if text in _BLANK else text


def _filled(row: Row) -> list[str]:
    return [text for cell in row if (text := str(cell).strip())]


def _show_in_title(row: Row) -> str:
    cells = _filled(row)
    return values.show_mentioned(cells[0]) if len(cells) == 1 and "@" not in cells[0] else ""


def _label_and_value(row: Row) -> str:
    cells = _filled(row)
    return " ".join(cells) if len(cells) <= 2 and "@" not in "".join(cells) else ""


def _read_labelled(line: SheetLine, figure: str, typed: str) -> None:
    """A row such as "Jackpot: $65,000", below the players."""
    try:
        line.of_the_show[figure] = values.figure_in(figure, typed[:_LONGEST_CELL])
    except BadRow as fault:
        line.fault = fault


def _is_a_total(row: Row) -> bool:
    cells = _filled(row)
    return any(map(_TOTAL.fullmatch, cells)) and not any("@" in cell for cell in cells)
