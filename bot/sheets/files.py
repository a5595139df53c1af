"""Tells a workbook from text by its contents, since names are often missing or wrong."""

from bot.charsets import decoded
from bot.sheets.faults import LARGEST_FILE, MOST_ROWS, BadFile

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def text_of(content: bytes) -> str | None:
    """The file's text, or None if it is a workbook. Raises BadFile."""
    if len(content) > LARGEST_FILE:
        raise BadFile("file_too_large", limit=LARGEST_FILE)
    if content.startswith(_OLD_OFFICE):
        raise BadFile("other_spreadsheet")
    if content.startswith(_ZIP):
        return None
    text = decoded(content)
    if "\0" in text:
        raise BadFile("not_text")
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise BadFile("too_many_rows", limit=MOST_ROWS)
    return text
