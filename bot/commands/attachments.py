"""The sheets that are attached to a host's mail: questions, a league or members."""

import re
from pathlib import PurePath

from bot.commands.command import Command, Who
from bot.commands.from_hosts.lines import commands_in
from bot.commands.host import members
from bot.commands.host.imports import import_attachments
from bot.commands.host.league_sheets import bring_league
from bot.commands.host.questions import update_questions
from bot.commands.order import Declined, Order
from bot.commands.recusal import admit
from bot.joining.address_lists import AddressList
from bot.joining.member_sheets import read_members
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

Found = Imported | LeagueSheet | AddressList | BadFile
Files = list[tuple[str, Found]]
MOST_FILES = 10
_LONGEST_NAME = 100
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".xls", ".ods", ".numbers")
"""Meant for us, so the host is told if one cannot be read."""
_MAYBE = ("", ".txt")
"""Taken if they hold questions, a league or a plain list, and else passed over as signatures."""
_OF_THE_SHEET = re.compile(r"(?i)league|import|sheet|attached")
_OF_ANOTHER_USE = re.compile(
    r"(?i)\b(?:league|questions?|remove|delete|unsubscribe|ban|forget|not)\b"
)
_SIGNATURE = re.compile(r"(?i)ATT\d|sig(?:nature)?\b")
_NOT_MEANT = (
    "no_addresses",
    "no_header",
    "no_questions",
    "not_text",
    "other_json",
    "other_spreadsheet",
)


def read_attachments(mail: ParsedMail) -> Files:
    """Each by its name. It does not raise, however broken the mail."""
    if mail.body.mime is None:
        return [("", BadFile("mail_unreadable"))]
    found: Files = []
    is_of_members = _for_members(mail.words) is not None
    for given, part in mail.body.files():
        name = tidy(given.encode(errors="replace").decode())[-_LONGEST_NAME:]
        suffix = PurePath(name).suffix.lower()
        if not name or suffix not in _SHEETS + _MAYBE:
            continue
        try:
            if len(found) >= MOST_FILES:
                raise BadFile("too_many_files", limit=MOST_FILES)
            found += [(name, each) for each in _read(name, part.content(), is_of_members)]
        except BadFile as fault:
            if suffix in _SHEETS or fault.reason not in _NOT_MEANT:
                found.append((name, fault))
    return found


def _for_members(words: str) -> Command | None:
    """`members add` or `members remove`, if it names nobody, and so is about the files."""
    for request in commands_in(words):
        is_bare = members.means_a_file(request.words.partition("\n")[0])
        if request.command in (members.add, members.remove) and is_bare:
            return request.command
    return None


def _read(name: str, content: bytes, is_of_members: bool) -> list[Found]:
    """One workbook may have both questions and a league."""
    try:
        questions = read_questions(name, content)
    except BadFile as fault:
        if fault.reason not in ("no_header", "no_questions"):
            raise
        league = [] if is_of_members else _league(name, content)
        if found := league or _members(name, content, is_of_members):
            return found
        raise BadFile("no_addresses") if is_of_members else fault from None
    has_more = any(note["reason"] == "sheets_ignored" for note in questions.notes)
    return [questions, *(_league(name, content) if has_more else [])]


def _league(name: str, content: bytes) -> list[Found]:
    try:
        return [read_league(name, content)]
    except BadFile as fault:
        return [] if fault.reason == "no_league_header" else [fault]


def _members(name: str, content: bytes, is_asked_for: bool) -> list[Found]:
    """Unasked, it must be mostly people: not a signature, or notes with an address in them."""
    try:
        found = read_members(content)
    except BadFile as fault:
        return [] if fault.reason == "no_addresses" else [fault]
    people, bad = len(found.people), len(found.bad)
    if PurePath(name).suffix.lower() in _SHEETS:
        is_meant = is_asked_for or found.has_header or people > bad
    else:
        is_meant = not _SIGNATURE.match(name) and (is_asked_for or people > 1 + 10 * bad)
    return [found] if is_meant else []


def take_attachments(work: Work, order: Order, files: Files, words: str) -> list[Json]:
    """An answer for each. The mail's `words` may name the show of a league's sheet."""
    answers = []
    update = bool(files) and any(each.command is update_questions for each in commands_in(words))
    for name, found in files:
        try:
            if isinstance(found, LeagueSheet):
                answers.append(bring_league(work, order, found, _show_for_league(words)))
            elif isinstance(found, AddressList):
                answers.append(_take_members(work, order, name, found, words))
            else:
                if isinstance(found, Imported):
                    admit(work, Who.HOST_NOT_QUIZZED, order)
                answers += import_attachments(work, [(name, found)], update)
        except Declined as declined:
            answers += [] if declined.answer in answers else [declined.answer]
    return answers


def _take_members(work: Work, order: Order, name: str, found: AddressList, words: str) -> Json:
    """Nobody is welcomed if the mail may have meant anything else by the sheet."""
    command = _for_members(words)
    if command is None and _OF_ANOTHER_USE.search(words):
        raise Declined("sheet_of_people", name=name, people=len(found.people))
    take = members.remove_listed if command is members.remove else members.add_listed
    return take(work, order, found, name)


def _show_for_league(words: str) -> str:
    """Only a line about the sheet counts, since another may open a different show."""
    return show_mentioned(" ".join(filter(_OF_THE_SHEET.search, words.splitlines())))
