"""Excel's workbook, through openpyxl."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from bot.sheets.cells import Worksheet, as_displayed
from bot.sheets.faults import MOST_COLUMNS

# openpyxl warns of features that saving would lose. `catch_warnings` is not thread-safe.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def recognises(archive: ZipFile) -> bool:
    return any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist())


def worksheets(content: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with closing(load_workbook(BytesIO(content), read_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            worksheet = Worksheet(sheet.title, hidden=sheet.sheet_state != "visible")
            if not worksheet.hidden:
                _fill(worksheet, sheet)
            yield worksheet


def _fill(worksheet: Worksheet, sheet: Any) -> None:
    """Uses openpyxl's parser, since `iter_rows` makes up every empty cell and drops merges."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    dates = sheet.parent._date_formats
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, sheet._shared_strings, data_only=True, date_formats=dates)
        for number, found in parser.parse():
            filled = (ReadOnlyCell(sheet, **cell) for cell in found if cell["value"] is not None)
            worksheet.add(
                number, {c.column - 1: as_displayed(c) for c in filled if c.column <= MOST_COLUMNS}
            )
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        worksheet.merged[area.min_row, area.min_col - 1] = area.max_row
