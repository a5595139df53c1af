"""The question files that are attached to a mail."""

from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message
from pathlib import PurePath

from bot.questions.building import tidy
from bot.questions.faults import BadFile
from bot.questions.importing.formats import read_questions
from bot.questions.importing.imported import Imported

MOST_FILES = 10
_LONGEST_NAME = 100
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".xls", ".ods", ".numbers")
"""Meant for the bank, so the host is told if one cannot be read."""
_MAYBE = ("", ".txt")
"""Taken if they hold questions, and else passed over: they may be signatures."""
_NOT_MEANT = ("no_header", "no_questions", "not_text", "other_json", "other_spreadsheet")


def read_attachments(raw: bytes) -> list[tuple[str, Imported | BadFile]]:
    """Each by its name. It does not raise, however broken the mail."""
    found: list[tuple[str, Imported | BadFile]] = []
    for name, content in _files(raw):
        try:
            if len(found) >= MOST_FILES:
                raise BadFile("too_many_files", limit=MOST_FILES)
            found.append((name, read_questions(name, content)))
        except BadFile as fault:
            if _suffix(name) in _SHEETS or fault.reason not in _NOT_MEANT:
                found.append((name, fault))
    return found


def _files(raw: bytes) -> list[tuple[str, bytes]]:
    try:
        parts = _leaves(message_from_bytes(raw, policy=policy.default))
        named = [(_name(part), part) for part in parts]
    except (MessageError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []  # the standard library raises all of these on malformed headers
    wanted = (
        (name, part.get_payload(decode=True))
        for name, part in named
        if name and _suffix(name) in _SHEETS + _MAYBE
    )
    return [(name, content) for name, content in wanted if isinstance(content, bytes)]


def _leaves(part: Message) -> Iterator[Message]:
    """Not those of an attached mail, which somebody else wrote."""
    if not part.is_multipart():
        yield part
    elif part.get_content_maintype() == "multipart":
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _leaves(inner)


def _name(part: Message) -> str:
    return tidy((part.get_filename() or "").encode(errors="replace").decode())[-_LONGEST_NAME:]


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
