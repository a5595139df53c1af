"""From sheets to questions. What a column means is decided from all of its rows."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.questions.building import build_question
from bot.questions.columns import EXPORTED, LISTS, PLANNING, WRITTEN, cells_of
from bot.questions.faults import BadQuestion
from bot.questions.importing.answer_column import name_answers
from bot.questions.importing.header import Header, assign, header_in, is_heading
from bot.questions.importing.html_cells import strip_html
from bot.questions.importing.imported import Imported
from bot.questions.importing.jeopardy import fix_jeopardy_layout
from bot.questions.importing.plan_columns import (
    fill_themes_down,
    read_plan,
    take_plan_columns,
    tell_rounds,
)
from bot.questions.importing.records import SheetRecord, split_lists, unify_themes
from bot.questions.importing.split_cells import SplitCells, refuse_cut_questions
from bot.sheets.faults import BadFile, BadRow
from bot.sheets.grid import Place, Row, Sheet, cell_at, text_at
from bot.sheets.tables import Rows, tables_in
from bot.sheets.text import tidy
from rules.engine.questions import Question

_MAIN = ("question", "answer", *LISTS)
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,]*\d)")


def read_sheets(imported: Imported, sheets: Iterable[Sheet]) -> None:
    """Reads every visible sheet that has a header."""
    tables, passed_over = tables_in(sheets, _new_header)
    if not tables:
        raise BadFile("no_header")
    for table in tables:
        _read_table(imported, table.sheet, table.separator, table.header, table.rows)
    if passed_over:
        imported.note("sheets_ignored", names=passed_over)


def _new_header(header: Header | None, row: Row) -> Header | None:
    """The row as a header, or None. A later one must be mostly headings, not just "Question"."""
    if not header:
        return header_in(row)
    if any(text_at(row, c).endswith("?") for c in range(len(row))) or not (found := header_in(row)):
        return None
    names = list(filter(None, found.names))
    is_mostly_headings = sum(map(is_heading, names)) * 2 > len(names) and not _exported(header, row)
    return found if found.names == header.names or is_mostly_headings else None


def _read_table(imported: Imported, name: str, separator: str, header: Header, rows: Rows) -> None:
    readable = [row for _, row in rows if not isinstance(row, BadRow)]
    exported = {n: q for n, row in rows if (q := _exported(header, row))}
    assign(header, [] if exported else readable)
    plan_columns = take_plan_columns(imported, header)
    is_typed = separator and len(readable) > len(exported)
    splits = SplitCells(header, readable, separator) if is_typed else None
    main = [c for f, cs in header.columns().items() if f in _MAIN for c in cs]
    records = {
        number: _record(Place("row", number, name), header, row, splits)
        for number, row in imported.track(rows)
        if number not in exported and (isinstance(row, BadRow) or _has_content(row, main))
    }
    _interpret(imported, header, list(records.values()))
    if plan_columns:
        whole = {
            Place("row", number, name): row if number in exported else _rejoined(row, splits)
            for number, row in rows
            if not isinstance(row, BadRow)
        }
        read_plan(imported, plan_columns, whole, fill_down=not exported)
        tell_rounds(imported, records.values())
        fill_themes_down(imported, records.values())
    for number, _ in rows:
        if number in exported:
            imported.take(Place("row", number, name), exported.__getitem__, number)
        elif number in records:
            imported.take(records[number].place, _question, records[number], separator)


def _interpret(imported: Imported, header: Header, records: Sequence[SheetRecord]) -> None:
    strip_html(imported, header, records)
    split_lists([record for record in records if not record.fault])
    unify_themes(records)
    fix_jeopardy_layout(imported, header, records)
    refuse_cut_questions(records)
    taken = header.columns().items()
    imported.note("columns_taken", columns=[[f, [header.cells[c] for c in cs]] for f, cs in taken])
    if header.ignored:
        imported.note("columns_ignored", names=[header.cells[c] for c in header.ignored])
    name_answers(imported, header, records)


def _exported(header: Header, row: Row | BadRow) -> Question | None:
    """The question, if the row is exactly what our export writes. It then needs no guessing."""
    if (
        isinstance(row, BadRow)
        or tuple(header.names) not in EXPORTED
        or len(row) > len(header.names)
    ):
        return None
    cells = {f: text_at(row, column) for column, f in enumerate(WRITTEN) if f not in PLANNING}
    try:
        question = build_question(cells) if cells["judging"] else None
    except BadQuestion:
        return None
    is_readable = all(isinstance(cell, str) for cell in row)
    return question if question and is_readable and cells_of(question) == cells else None


def _has_content(row: Row, main: Sequence[int]) -> bool:
    """Whether a main column is filled, unlike a row with only a form's defaults."""
    return any(tidy(str(row[c])) for c in main if c < len(row))


def _rejoined(row: Row, splits: SplitCells | None) -> Row:
    """A row that cannot be joined is left out, but may still head a block."""
    with suppress(BadRow):
        return splits.rejoined(row) if splits else row
    return row


def _record(
    place: Place, header: Header, row: Row | BadRow, splits: SplitCells | None
) -> SheetRecord:
    if isinstance(row, BadRow):
        return SheetRecord(place, fault=row)
    try:
        row = splits.rejoined(row) if splits else row
        cells = {field: cell_at(row, column).strip() for field, column in header.whole.items()}
        lists = {f: [cell_at(row, c) for c in columns] for f, columns in header.spread.items()}
    except BadRow as fault:
        return SheetRecord(place, fault=fault)
    return SheetRecord(place, cells, lists)


def _question(record: SheetRecord, separator: str) -> Question:
    if record.fault:
        raise record.fault
    question, answer = build_question({**record.cells, **record.lists}), record.cells["answer"]
    # Semicolons are used in countries where 1,500 is one and a half.
    if separator == ";" and question.kind == "number" and _THOUSANDS_OR_DECIMALS.search(answer):
        raise BadQuestion("ambiguous_number", given=answer)
    return question
