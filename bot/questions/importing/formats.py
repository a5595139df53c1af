"""Picks the reader for a file by its contents, since names are often missing or wrong."""

from bot.config.values import decoded
from bot.questions.faults import LARGEST_FILE, MOST_ROWS, BadFile
from bot.questions.importing import aiken, delimited, open_trivia_db, open_trivia_qa, workbook
from bot.questions.importing.imported import Imported, Track
from bot.questions.importing.sheet import read_sheets

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_questions(name: str, content: bytes, track: Track = iter) -> Imported:
    """Reads a file in any known format. Raises BadFile."""
    if len(content) > LARGEST_FILE:
        raise BadFile("file_too_large", limit=LARGEST_FILE)
    if content.startswith(_OLD_OFFICE):
        raise BadFile("other_spreadsheet")
    imported = Imported(name, track)
    if content.startswith(_ZIP):
        read_sheets(imported, workbook.sheets_in(content))
    else:
        _read_text(imported, content)
    if not imported.questions and not imported.bad:
        raise BadFile("no_questions")
    return imported


def _read_text(imported: Imported, content: bytes) -> None:
    text = decoded(content)
    if "\0" in text:
        raise BadFile("not_text")
    if not text.strip():
        raise BadFile("no_questions")
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise BadFile("too_many_rows", limit=MOST_ROWS)
    if open_trivia_db.recognises(text):
        open_trivia_db.read(imported, text)
    elif open_trivia_qa.recognises(text):
        open_trivia_qa.read(imported, text)
    elif sheet := delimited.sheet_in(text):
        read_sheets(imported, [sheet])
    elif aiken.recognises(text):
        aiken.read(imported, text)
    else:
        raise BadFile("no_header")
