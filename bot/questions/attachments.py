"""The question files that are attached to a mail."""

from pathlib import PurePath

from bot.questions.importing.formats import read_questions
from bot.questions.importing.imported import Imported
from bot.reading.parsed import ParsedMail
from bot.sheets.faults import BadFile
from bot.sheets.text import tidy

Files = list[tuple[str, Imported | BadFile]]
MOST_FILES = 10
_LONGEST_NAME = 100
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".xls", ".ods", ".numbers")
"""Meant for the bank, so the host is told if one cannot be read."""
_MAYBE = ("", ".txt")
"""Taken if they hold questions, and else passed over: they may be signatures."""
_NOT_MEANT = ("no_header", "no_questions", "not_text", "other_json", "other_spreadsheet")


def read_attachments(mail: ParsedMail) -> Files:
    """Each by its name. It does not raise, however broken the mail."""
    if mail.body.mime is None:
        return [("", BadFile("mail_unreadable"))]
    found: Files = []
    for given, content in mail.body.files():
        name = tidy(given.encode(errors="replace").decode())[-_LONGEST_NAME:]
        suffix = PurePath(name).suffix.lower()
        if not name or suffix not in _SHEETS + _MAYBE:
            continue
        try:
            if len(found) >= MOST_FILES:
                raise BadFile("too_many_files", limit=MOST_FILES)
            found.append((name, read_questions(name, content)))
        except BadFile as fault:
            if suffix in _SHEETS or fault.reason not in _NOT_MEANT:
                found.append((name, fault))
    return found
