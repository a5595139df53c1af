"""Writes questions as a sheet that imports to the same bank. No cell can run as a formula."""

import csv
from collections.abc import Callable, Iterable
from io import BytesIO, StringIO

from bot.questions.columns import WRITTEN, cells_of, escape_formula
from rules.engine.questions import Question

_WIDTHS = {"question": 60, "options": 40, "instructions": 40, "clues": 60, "comment": 60}
_USUAL_WIDTH = 18


def as_csv(questions: Iterable[Question]) -> bytes:
    """Quotes every cell, and adds a byte order mark to tell Excel that this is UTF-8."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(WRITTEN)
    writer.writerows(map(escape_formula, cells_of(question).values()) for question in questions)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(questions: Iterable[Question]) -> bytes:
    """Formats the columns as text, so that Excel leaves later typing unchanged."""
    from openpyxl import Workbook  # slow to import, and seldom needed
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    page = book.create_sheet("Questions")
    page.freeze_panes = "A2"
    for number, name in enumerate(WRITTEN, 1):
        column = page.column_dimensions[get_column_letter(number)]
        column.width, column.number_format = _WIDTHS.get(name, _USUAL_WIDTH), "@"

    def as_text(text: str) -> Cell:
        cell = WriteOnlyCell(page, text)
        cell.data_type, cell.number_format = "s", "@"
        return cell

    page.append(WRITTEN)
    for question in questions:
        page.append([as_text(text) if text else None for text in cells_of(question).values()])
    content = BytesIO()
    book.save(content)
    return content.getvalue()


WRITERS: dict[str, Callable[[Iterable[Question]], bytes]] = {".csv": as_csv, ".xlsx": as_xlsx}
