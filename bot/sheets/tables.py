"""Finds the tables in a file's sheets: each header, with the rows below it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Generic, Protocol, TypeVar

from bot.sheets.faults import MOST_FILLED_ROWS, BadFile, BadRow
from bot.sheets.grid import DEEPEST_HEADER, Row, Sheet

Rows = list[tuple[int, Row | BadRow]]


class Headings(Protocol):
    @property
    def names(self) -> list[str]: ...


H = TypeVar("H", bound=Headings)
NewHeader = Callable[[H | None, Row], H | None]
"""Takes the header so far and a row. Returns the row as a header, or None if it is not one."""


@dataclass(frozen=True)
class SheetTable(Generic[H]):
    sheet: str
    """Its sheet's name, or empty if the file has no other sheet."""
    separator: str
    title: str
    """Its sheet's name, and the text above that sheet's first header."""
    header: H
    rows: Rows


def tables_in(
    sheets: Iterable[Sheet], new_header: NewHeader[H]
) -> tuple[list[SheetTable[H]], list[str]]:
    """The tables, and the names of the sheets that are hidden or have none. Raises BadFile."""
    passed_over, tables, room = [], [], MOST_FILLED_ROWS
    for sheet in sheets:
        rows = list(islice(sheet.rows, room + 1))
        if (room := room - len(rows)) < 0:
            raise BadFile("too_many_rows", limit=MOST_FILLED_ROWS)
        found = (
            [] if sheet.hidden else [(sheet, table) for table in _split(sheet, rows, new_header)]
        )
        tables += found
        if not found:
            passed_over.append(sheet.name)
    is_alone = not passed_over and len({sheet.name for sheet, _ in tables}) == 1
    return [
        SheetTable("" if is_alone else sheet.name, sheet.separator, *table)
        for sheet, table in tables
    ], passed_over


def _split(sheet: Sheet, rows: Rows, new_header: NewHeader[H]) -> Iterator[tuple[str, H, Rows]]:
    """Splits the rows at each new header, for sheets that were pasted one below another."""
    title, header, below = sheet.name, None, Rows()
    for count, (number, row) in enumerate(rows):
        if not header and count > DEEPEST_HEADER:
            return
        found = None if isinstance(row, BadRow) else new_header(header, row)
        if not found:
            below.append((number, row))
        elif not header or found.names != header.names:
            if header:
                yield title, header, below
            else:
                above = (row for _, row in below if not isinstance(row, BadRow))
                title = " ".join([title, *(str(cell) for row in above for cell in row)])
            header, below = found, []
    if header:
        yield title, header, below
