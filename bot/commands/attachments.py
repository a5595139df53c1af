"""The sheets that are attached to a host's mail: questions or a league, as their headings show."""

import re
from pathlib import PurePath

from bot.commands.command import Who
from bot.commands.host.imports import import_attachments
from bot.commands.host.league_sheets import bring_league
from bot.commands.order import Declined, Order
from bot.commands.recusal import admit
from bot.leagues.reading import read_league
from bot.leagues.sheet import LeagueSheet
from bot.leagues.values import show_mentioned
from bot.questions.importing.formats import read_questions
from bot.questions.importing.imported import Imported
from bot.reading.parsed import ParsedMail
from bot.sheets.faults import BadFile
from bot.sheets.text import tidy
from bot.store.work import Work
from rules.engine.codec import Json

Found = Imported | LeagueSheet | BadFile
Files = list[tuple[str, Found]]
MOST_FILES = 10
_LONGEST_NAME = 100
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".xls", ".ods", ".numbers")
"""Meant for us, so the host is told if one cannot be read."""
_MAYBE = ("", ".txt")
"""Taken if they hold questions or a league, and else passed over: they may be signatures."""
_OF_THE_SHEET = re.compile(r"(?i)league|import|sheet|attached")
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
            found += [(name, each) for each in _read(name, content)]
        except BadFile as fault:
            if suffix in _SHEETS or fault.reason not in _NOT_MEANT:
                found.append((name, fault))
    return found


def _read(name: str, content: bytes) -> list[Found]:
    """One workbook may have both questions and a league."""
    try:
        questions = read_questions(name, content)
    except BadFile as fault:
        if fault.reason in ("no_header", "no_questions") and (league := _league(name, content)):
            return league
        raise
    has_more = any(note["reason"] == "sheets_ignored" for note in questions.notes)
    return [questions, *(_league(name, content) if has_more else [])]


def _league(name: str, content: bytes) -> list[Found]:
    try:
        return [read_league(name, content)]
    except BadFile as fault:
        return [] if fault.reason == "no_league_header" else [fault]


def take_attachments(work: Work, order: Order, files: Files, words: str) -> list[Json]:
    """An answer for each. The mail's `words` may name the show of a league's sheet."""
    answers = []
    for name, found in files:
        try:
            if isinstance(found, LeagueSheet):
                answers.append(bring_league(work, order, found, _show_for_league(words)))
            else:
                if isinstance(found, Imported):
                    admit(work, Who.HOST_NOT_QUIZZED, order)
                answers += import_attachments(work, [(name, found)])
        except Declined as declined:
            answers += [] if declined.answer in answers else [declined.answer]
    return answers


def _show_for_league(words: str) -> str:
    """Only a line about the sheet counts, since another may open a different show."""
    return show_mentioned(" ".join(filter(_OF_THE_SHEET.search, words.splitlines())))
