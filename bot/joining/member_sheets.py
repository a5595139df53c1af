"""Reads people from a file: a sheet with a column of addresses, or a roster with no header."""

import re
from dataclasses import dataclass, replace

from bot.addresses import as_address
from bot.joining.address_lists import AddressList, in_order, read_addresses
from bot.sheets import delimited, workbook
from bot.sheets.faults import BadFile, BadRow
from bot.sheets.files import text_of
from bot.sheets.grid import Place, Row, Sheet, text_at
from bot.sheets.text import plain, tidy

_ADDRESS = re.compile(
    r"(?:(?:primary|home|work|personal|member|player|contact|subscriber|your) )?"
    r"(?:e ?mails?|mail|courriel|correo)(?: \d)?(?: (?:address(?:es)?|adresse|value|id))?"
)
_VAGUE_ADDRESS = re.compile(r"address(?:es)?|contact|members?|subscribers?")
_NAMES = {
    "name": r"(?:(?:full|display|real|member|player|contact|your) )?names?|player|member|who",
    "first": r"(?:first|given|fore) ?name|first",
    "last": r"(?:last|family|sur) ?name|last",
}
_OF_A_TYPE = re.compile(r"(?i)\b(?:type|label)\b")
_SPELLED_OUT = re.compile(
    r"(?m)^[ *(]{0,9}([a-z0-9._+'-]{1,64}) at ([a-z0-9-]+\.[a-z0-9.-]+)\)?\s*?$"
)
"""As the web page of a Mailman 2 roster has them."""
_MOST_COLUMNS = 200
"""Outlook's contacts have about ninety."""


@dataclass(frozen=True)
class _Columns:
    addresses: list[int]
    """A person with several gets the first."""
    names: dict[str, int]


def read_members(content: bytes) -> AddressList:
    """Raises BadFile."""
    text, found = text_of(content), AddressList()
    if text is None:
        sheets = [sheet for sheet in workbook.sheets_in(content) if not sheet.hidden]
    else:
        sheets = [_sheet_in(_SPELLED_OUT.sub(r"\1@\2", text))]
    for sheet in sheets:
        _read_sheet(found, sheet, sheet.name if sheets[1:] else "")
    if not found.people and all(fault.reason == "name_alone" for _, fault in found.bad):
        raise BadFile("no_addresses")
    return found


def _sheet_in(text: str) -> Sheet:
    """With no header it is cells if an address has one to itself, and else a list on each line."""
    sheet = delimited.sheet_in(text, _header_in)
    if not sheet and "<" not in text:
        sheet = delimited.sheet_in(text, lambda row: row[1:] and any(map(_is_an_address, row)))
    return sheet or Sheet((n, [ln]) for n, ln in enumerate(text.splitlines(), 1) if ln.strip())


def _is_an_address(cell: str | BadRow) -> bool:
    return isinstance(cell, str) and bool(as_address(cell))


def _read_sheet(found: AddressList, sheet: Sheet, name: str) -> None:
    """What stands above a header is a title, even if it has an address in it."""
    columns, headless = None, AddressList()
    for number, row in sheet.rows:
        place, into = Place("row", number, name), found if columns else headless
        if isinstance(row, BadRow):
            into.take(AddressList(bad=[(None, row)]), place)
        elif header := _header_in(row):
            columns, found.has_header = header, True
        else:
            into.take(_under(columns, row) if columns else _without_header(row), place)
    if not columns and (headless.people or any(f.reason != "name_alone" for _, f in headless.bad)):
        found.take(headless)


def _header_in(row: Row) -> _Columns | None:
    cells = [text_at(row, column) for column in range(min(len(row), _MOST_COLUMNS))]
    if any("@" in cell for cell in cells):
        return None
    headings = ["" if _OF_A_TYPE.search(cell) else plain(cell) for cell in cells]
    addresses = _matching(_ADDRESS, headings) or _matching(_VAGUE_ADDRESS, headings)[-1:]
    headings = ["" if n in addresses else heading for n, heading in enumerate(headings)]
    names = {kind: at[0] for kind, each in _NAMES.items() if (at := _matching(each, headings))}
    return _Columns(addresses, names) if addresses else None


def _matching(pattern: re.Pattern[str] | str, headings: list[str]) -> list[int]:
    return [n for n, heading in enumerate(headings) if heading and re.fullmatch(pattern, heading)]


def _under(columns: _Columns, row: Row) -> AddressList:
    names = {kind: tidy(text_at(row, column)) for kind, column in columns.names.items()}
    whole, last = names.get("name", ""), names.get("last", "")
    given = whole or names.get("first", "")
    name = in_order(whole) if whole and last in whole else f"{given} {last}"
    cells = [tidy(text_at(row, column)) for column in columns.addresses]
    typed = next((cell for cell in cells if "@" in cell), "") or next(filter(None, cells), "")
    beside = [cell for cell in row if isinstance(cell, str) and "@" in cell]
    if "@" not in typed and len(beside) == 1 and typed:  # a comma in the name has moved it along
        typed, name = beside[0], in_order(f"{name}, {typed}")
    if not typed:
        return AddressList(bad=[(None, BadRow("name_alone", given=name))] if name.strip() else [])
    found = read_addresses(typed.partition(":::")[0])  # Google's mark between one person's
    if len(found.people) == 1 and name.strip():
        found.people = [replace(found.people[0], name=name.strip())]
    return found


def _without_header(row: Row) -> AddressList:
    """Beside a lone address, the cells are a name and whatever else the host keeps."""
    cells = [cell for column in range(len(row)) if (cell := tidy(text_at(row, column)))]
    addresses = [cell for cell in cells if "@" in cell]
    found = read_addresses("\n".join(addresses or [" ".join(cells)]))
    if len(found.people) == 1 and not found.people[0].name:
        words = [cell for cell in cells if re.fullmatch(r"[^\W\d][^\d@]*", cell)]
        name = words[0] if words and " " in words[0] else " ".join(words[:2])
        found.people = [replace(found.people[0], name=in_order(name))]
    return found
