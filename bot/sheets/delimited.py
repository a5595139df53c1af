"""Reads CSV and other delimited text. A stray quotation mark spoils only its own row."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from io import StringIO
from itertools import islice

from bot.sheets.faults import BadRow
from bot.sheets.grid import DEEPEST_HEADER, Quoted, Row, Sheet
from bot.sheets.text import unescape_formula

_SEPARATORS = ",;\t|"
_MOST_LINES_IN_A_ROW = 100
_LONGEST_LINE = 100_000
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_QUOTED = re.compile(r'\s*"([^"]*)"\s*')


def sheet_in(text: str, header_in: Callable[[Row], object]) -> Sheet | None:
    """Splits at the first separator that gives a header. None if none does."""
    lines = StringIO(text, newline=None).readlines()
    for separator in _SEPARATORS:
        top = islice(_filled_rows(lines, separator), DEEPEST_HEADER + 1)
        if any(not isinstance(row, BadRow) and header_in(row) for _, row in top):
            return Sheet(_filled_rows(lines, separator), separator=separator)
    return None


def _filled_rows(lines: Sequence[str], separator: str) -> Iterator[tuple[int, Row | BadRow]]:
    for number, row in enumerate(_rows(lines, separator), 1):
        if isinstance(row, BadRow) or any(map(str.strip, row)):
            yield number, row


def _rows(lines: Sequence[str], separator: str) -> Iterator[list[str] | BadRow]:
    at = 0
    while at < len(lines):
        if len(lines[at]) > _LONGEST_LINE:
            yield BadRow("too_long", field="row", limit=_LONGEST_LINE)
            at += 1
            continue
        ahead = (lines[n] for n in range(at, min(at + _MOST_LINES_IN_A_ROW, len(lines))))
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = [cell and _as_typed(cell) for cell in next(reader)]
            yield _marked(cells, "".join(lines[at : at + reader.line_num]), separator)
            at += reader.line_num
        except csv.Error:
            yield _typed_by_hand(lines[at], separator)
            at += 1


def _marked(cells: list[str], typed: str, separator: str) -> list[str]:
    """Marks the cells that were quoted or followed a space, which helps to find split cells."""
    if typed.rstrip("\n") == '"' + f'"{separator}"'.join(cells) + '"':  # as programs write a row
        return list(map(Quoted, cells))
    is_telling = '"' in typed or f"{separator} " in typed
    pieces = _split_outside_quotes(typed, separator) if is_telling else []
    return list(map(_mark, cells, pieces)) if len(pieces) == len(cells) else cells


def _mark(cell: str, piece: str) -> str:
    if piece.lstrip().startswith('"'):
        return Quoted(cell)
    return f" {cell}" if cell and piece.startswith(" ") else cell


def _split_outside_quotes(line: str, separator: str) -> list[str]:
    cells = [[""]]
    for number, piece in enumerate(line.split('"')):
        first, *rest = [f'"{piece}"'] if number % 2 else piece.split(separator)
        cells[-1].append(first)
        cells += ([cell] for cell in rest)
    return list(map("".join, cells))


def _typed_by_hand(line: str, separator: str) -> list[str] | BadRow:
    """Splits a line whose quotes are part of the text: `"Help!" is by whom?,The Beatles`."""
    if line.count('"') % 2:
        return BadRow("open_quote")
    return [
        Quoted(found[1].strip()) if (found := _QUOTED.fullmatch(cell)) else cell.rstrip()
        for cell in _split_outside_quotes(line, separator)
    ]


def _as_typed(cell: str) -> str:
    found = _KEPT_AS_TEXT.fullmatch(cell)
    return (found[1] if found else unescape_formula(cell)).strip()
