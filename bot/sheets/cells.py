"""A workbook's cells as its spreadsheet displays them, or why that cannot be trusted."""

import re
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

from bot.sheets.faults import MOST_FILLED_ROWS, BadFile, BadRow

DIGITS_KEPT = 15
"""A spreadsheet keeps this many digits of a number, and turns the rest into zeros."""
_LAYOUT = re.compile(r"[_*].|\[(?:[A-Za-z]+|\$-\w+)\]")
_CURRENCY = re.compile(r"\[\$([^\]-]+)[^\]]*\]")
_LITERAL = r'(?:"[^"]*"|\\.|[-+$£€¥%() ])*'
_DECIMAL = re.compile(rf"({_LITERAL})([#,0]*0|#)(?:\.(0*)(#*))?({_LITERAL})")
_FRACTION = re.compile(r"(#\\? )?\?+/(\?+)")


@dataclass
class Worksheet:
    """One sheet's filled cells. Rows count from 1, and columns from 0."""

    name: str
    hidden: bool = False
    rows: dict[int, dict[int, str | BadRow]] = field(default_factory=dict)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row of a merged cell, by its first row and column."""

    def add(self, number: int, cells: dict[int, str | BadRow]) -> None:
        if any(cells.values()):
            self.rows[number] = cells
        if len(self.rows) > MOST_FILLED_ROWS:
            raise BadFile("too_many_rows", limit=MOST_FILLED_ROWS)


def as_displayed(cell: Any) -> str | BadRow:
    """The text that an openpyxl cell displays, or the fault that keeps it from being read."""
    value = cell.value
    if cell.data_type == "e":
        return BadRow("cell_error", cell=cell.coordinate, given=str(value))
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        # Typing "3/4" or "4 March" makes a date, whose display depends on the computer.
        return BadRow("cell_date", cell=cell.coordinate)
    shown = _number(value, cell.number_format) if abs(value) < 10**DIGITS_KEPT else None
    return shown or BadRow("cell_number", cell=cell.coordinate, given=str(value))


def _number(value: float, pattern: str) -> str | None:
    number = Decimal(f"{value:.{DIGITS_KEPT}g}")
    if pattern.lower() in ("general", "@"):
        return f"{number:f}"
    positive, *others = _CURRENCY.sub(r'"\1"', _LAYOUT.sub("", pattern)).split(";")
    if number < 0 and others:
        return _formatted(-number, others[0])
    shown = _formatted(abs(number), positive)
    return shown and ("-" if number < 0 else "") + shown


def _formatted(number: Decimal, pattern: str) -> str | None:
    if found := _FRACTION.fullmatch(pattern):
        return _fraction(number, mixed=bool(found[1]), digits=len(found[2]))
    if not (found := _DECIMAL.fullmatch(pattern)):
        return None
    before, whole_places, fixed, optional, after = found.groups("")
    if "%" in re.sub(r'"[^"]*"|\\.', "", before + after):
        number *= 100
    places = len(fixed + optional)
    rounded = number.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)
    whole, _, decimals = f"{rounded:.{places}f}".partition(".")
    whole = f"{int(whole):,}" if "," in whole_places else whole.zfill(whole_places.count("0"))
    decimals = decimals.rstrip("0").ljust(len(fixed), "0")
    digits = f"{whole}.{decimals}" if decimals else whole
    return re.sub(r'["\\]', "", before + digits + after)


def _fraction(number: Decimal, mixed: bool, digits: int) -> str:
    near = Fraction(number).limit_denominator(10**digits - 1)
    whole, part = divmod(near, 1)
    return f"{whole} {part}" if mixed and whole and part else str(near)
