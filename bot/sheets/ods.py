"""OpenDocument's spreadsheet, which stores each cell's text as it is displayed."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from bot.sheets.cells import DIGITS_KEPT, Worksheet
from bot.sheets.faults import MOST_COLUMNS, BadFile, BadRow

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_NOT_IN_FULL = re.compile(r"\dE[-+]?\d|^#+$")


def recognises(archive: ZipFile) -> bool:
    is_typed = "mimetype" in archive.namelist()
    return is_typed and b"opendocument.spreadsheet" in archive.read("mimetype")


def worksheets(archive: ZipFile) -> Iterator[Worksheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise BadFile("other_spreadsheet")
    hidden_styles, sheet, number = set(), Worksheet(""), 1
    with archive.open("content.xml") as source:
        for _, element in iterparse(source):
            if element.tag == f"{_STYLE}style":
                if any(part.get(f"{_TABLE}display") == "false" for part in element):
                    hidden_styles.add(element.get(f"{_STYLE}name"))
            elif element.tag == f"{_TABLE}table-row":
                sheet.add(number, _cells(sheet, element, number))  # once, even if it repeats
                number += int(element.get(f"{_TABLE}number-rows-repeated", 1))
                element.clear()
            elif element.tag == f"{_TABLE}table":
                sheet.name = element.get(f"{_TABLE}name", "")
                sheet.hidden = element.get(f"{_TABLE}style-name") in hidden_styles
                yield sheet
                sheet, number = Worksheet(""), 1
                element.clear()


def _cells(sheet: Worksheet, row: Element, number: int) -> dict[int, str | BadRow]:
    cells, first = dict[int, str | BadRow](), 0
    for cell in row:
        repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        columns = range(first, min(first + repeats, MOST_COLUMNS))
        first += max(repeats, 1)
        is_a_cell = cell.tag == f"{_TABLE}table-cell"
        if columns and is_a_cell and (shown := _shown(cell, columns[0], number)):
            cells |= dict.fromkeys(columns, shown)
            if span := int(cell.get(f"{_TABLE}number-rows-spanned", 0)):
                sheet.merged |= {(number, column): number + span - 1 for column in columns}
    return cells


def _shown(cell: Element, column: int, number: int) -> str | BadRow:
    text = "\n".join("".join(_words(line)) for line in cell.findall(f"{_TEXT}p")).strip()
    kind, value = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_OFFICE}value")
    name = f"{('', *ascii_uppercase)[column // 26]}{ascii_uppercase[column % 26]}{number}"
    if cell.get(_CALC_TYPE) == "error":
        return BadRow("cell_error", cell=name, given=text)
    if kind in ("date", "time"):
        return BadRow("cell_date", cell=name)
    if kind == "boolean":  # it is displayed in the computer's language
        return cell.get(f"{_OFFICE}boolean-value", text).upper()
    if value is None or kind == "string":
        return text or cell.get(f"{_OFFICE}string-value", "")
    if abs(float(value)) >= 10**DIGITS_KEPT or _NOT_IN_FULL.search(text):
        return BadRow("cell_number", cell=name, given=value)
    return _with_decimal_point(text, float(value), kind) or value


def _with_decimal_point(text: str, value: float, kind: str | None) -> str:
    """Rewrites a local 1,500 or 1.500 so that the point marks the decimals."""
    found = re.search(r"(?<![\d.,])\d{1,3}[.,]\d{3}(?![\d.,])", text)
    if not found:
        return text
    is_thousands = abs(value) * (100 if kind == "percentage" else 1) >= 999.5
    return text.replace(found[0], re.sub("[.,]", "," if is_thousands else ".", found[0]))


def _words(element: Element) -> Iterator[str]:
    yield _BLANKS.get(element.tag) or element.text or ""
    for inner in element:
        if inner.tag != f"{_OFFICE}annotation":
            yield from _words(inner)
        yield inner.tail or ""
