"""Writes rows as a sheet that reads back the same. No cell can run as a formula."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO, StringIO

from bot.sheets.text import escape_formula

Cells = Iterable[str | int]
_USUAL_WIDTH = 18


def csv_of(headings: Sequence[str], rows: Iterable[Cells]) -> bytes:
    """Quotes every cell, and adds a byte order mark to tell Excel that this is UTF-8."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(headings)
    writer.writerows([escape_formula(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def xlsx_of(
    title: str, headings: Sequence[str], rows: Iterable[Cells], widths: Mapping[str, int]
) -> bytes:
    """Formats the columns as text, so that Excel leaves later typing unchanged."""
    from openpyxl import Workbook  # slow to import, and seldom needed
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    page = book.create_sheet(title)
    page.freeze_panes = "A2"
    for number, name in enumerate(headings, 1):
        column = page.column_dimensions[get_column_letter(number)]
        column.width, column.number_format = widths.get(name, _USUAL_WIDTH), "@"

    def as_cell(value: str | int) -> Cell:
        cell = WriteOnlyCell(page, value)
        if isinstance(value, str):
            cell.data_type, cell.number_format = "s", "@"
        return cell

    page.append(headings)
    for row in rows:
        page.append([None if value == "" else as_cell(value) for value in row])
    content = BytesIO()
    book.save(content)
    return content.getvalue()
