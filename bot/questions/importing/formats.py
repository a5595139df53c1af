"""Picks the reader for a file by its contents, since names are often missing or wrong."""

from bot.questions.importing import aiken, open_trivia_db, open_trivia_qa
from bot.questions.importing.header import header_in
from bot.questions.importing.imported import Imported, Track
from bot.questions.importing.sheet import read_sheets
from bot.sheets import delimited, workbook
from bot.sheets.faults import BadFile
from bot.sheets.files import text_of


def read_questions(name: str, content: bytes, track: Track = iter) -> Imported:
    """Reads a file in any known format. Raises BadFile."""
    imported = Imported(name, track)
    if (text := text_of(content)) is None:
        read_sheets(imported, workbook.sheets_in(content))
    elif text.strip():
        _read_text(imported, text)
    if not imported.questions and not imported.bad:
        raise BadFile("no_questions")
    return imported


def _read_text(imported: Imported, text: str) -> None:
    if open_trivia_db.recognises(text):
        open_trivia_db.read(imported, text)
    elif open_trivia_qa.recognises(text):
        open_trivia_qa.read(imported, text)
    elif sheet := delimited.sheet_in(text, header_in):
        read_sheets(imported, [sheet])
    elif aiken.recognises(text):
        aiken.read(imported, text)
    else:
        raise BadFile("no_header")
