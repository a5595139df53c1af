"""Reads the responses to SELECT, SEARCH, FETCH, LIST and STATUS (RFC 3501, section 7).

A server may order a mail's items as it likes, and slip in responses that nobody asked for.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import mktime_tz, parsedate_tz

from bot.mail.imap.protocol import ImapReply, quoted

ESEARCH = re.compile(rb"ESEARCH .*?\bALL ([\d:,]+)", re.I)
FETCH = re.compile(rb"\d+ FETCH \(", re.I)
UID = re.compile(rb"[( ]UID (\d+)", re.I)
SIZE = re.compile(rb"[( ]RFC822\.SIZE (\d+)", re.I)
DATE = re.compile(rb'[( ]INTERNALDATE "([^"]*)"', re.I)
NO_YEAR = re.compile(rb"-(0\d{3}|1601|1969|1970) ")  # where clocks start, and so "unknown"
QUOTED = r'"(?:[^"\\]|\\.)*"'
NAME = rf"(?P<name>{QUOTED}|\S+)"
LIST = re.compile(rf"LIST \((?P<attributes>[^)]*)\) (?P<delimiter>{QUOTED}|NIL) {NAME}", re.I)
STATUS = re.compile(rf"STATUS {NAME} +\((?P<items>[^)]*)\)", re.I)
LITERAL_SIZE = re.compile(r"\{\d+\}$")


@dataclass(frozen=True)
class FolderStatus:
    validity: int
    next_uid: int


@dataclass(frozen=True)
class ImapFolder:
    name: str
    """As the server spells it, in modified UTF-7 or, under IMAP4rev2, in UTF-8."""
    leaf: str
    attributes: frozenset[str]
    """In lower case, as `leaf` is."""
    status: FolderStatus | None


@dataclass(frozen=True)
class Facts:
    arrived_at: datetime
    size: int


def code_value(reply: ImapReply, code: bytes) -> int | None:
    """The number in a response such as "OK [UIDNEXT 12]"."""
    found = re.search(rb"OK \[%b (\d+)\]" % code, b"\n".join(reply.lines), re.I)
    return int(found[1]) if found else None


def found_uids(reply: ImapReply) -> set[int]:
    """IMAP4rev2 answers with ESEARCH, which has ranges (RFC 9051, 7.3.4)."""
    uids: set[int] = set()
    for line in reply.lines:
        if line[:7].upper() == b"SEARCH ":
            uids.update(int(word) for word in line.split() if word.isdigit())
        elif found := ESEARCH.match(line):
            for span in found[1].split(b","):
                if ends := [int(end) for end in span.split(b":") if end]:
                    uids.update(range(min(ends), max(ends) + 1))
    return uids


def facts(reply: ImapReply) -> dict[int, Facts]:
    """A mail with no date, or a senseless one, is taken to have arrived just now."""
    dates, now = arrivals(reply), datetime.now(UTC)
    sizes = ((uid, SIZE.search(items)) for uid, items, _ in _mails(reply))
    return {uid: Facts(dates.get(uid, now), int(size[1])) for uid, size in sizes if size}


def arrivals(reply: ImapReply) -> dict[int, datetime]:
    dates = ((uid, DATE.search(items)) for uid, items, _ in _mails(reply))
    return {uid: moment for uid, date in dates if date and (moment := _moment(date[1]))}


def contents(reply: ImapReply) -> dict[int, bytes]:
    return {uid: content for uid, _, content in _mails(reply) if content}


def folders(reply: ImapReply) -> list[ImapFolder]:
    known, listed = statuses(reply), []
    for found in filter(None, map(LIST.match, _texts(reply))):
        name, flat = _unquoted(found["name"]), found["delimiter"].upper() == "NIL"
        leaf = name if flat else name.rpartition(_unquoted(found["delimiter"]) or name)[2]
        attributes = frozenset(found["attributes"].lower().split())
        listed.append(ImapFolder(name, leaf.lower(), attributes, known.get(name)))
    return listed


def statuses(reply: ImapReply) -> dict[str, FolderStatus]:
    known = {}
    for found in filter(None, map(STATUS.match, _texts(reply))):
        items = dict(re.findall(r"([A-Z]+) (\d+)", found["items"].upper()))
        if items.keys() >= {"UIDVALIDITY", "UIDNEXT"}:
            status = FolderStatus(int(items["UIDVALIDITY"]), int(items["UIDNEXT"]))
            known[_unquoted(found["name"])] = status
    return known


def _texts(reply: ImapReply) -> Iterator[str]:
    """Each response as one line, with any literal turned into a quoted string."""
    for response in _responses(reply):
        line = ""
        for part in response:
            text = part.decode(errors="replace")
            literal = isinstance(part, bytearray)
            line = LITERAL_SIZE.sub("", line) + quoted(text) if literal else line + text
        yield line


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word.startswith('"') else word


def _mails(reply: ImapReply) -> Iterator[tuple[int, bytes, bytes]]:
    """The UID, the other items and the literal of each FETCH response."""
    for response in _responses(reply):
        items = b"".join(part for part in response if isinstance(part, bytes))
        content = b"".join(part for part in response if isinstance(part, bytearray))
        if FETCH.match(items) and (uid := UID.search(items)):
            yield int(uid[1]), items, content


def _responses(reply: ImapReply) -> list[list[bytes | bytearray]]:
    """Joins up each line that a literal has split."""
    responses: list[list[bytes | bytearray]] = []
    for part in reply.lines:
        if responses and bytearray in (type(part), type(responses[-1][-1])):
            responses[-1].append(part)
        else:
            responses.append([part])
    return responses


def _moment(date: bytes) -> datetime | None:
    """Not by strptime, whose month names follow the locale."""
    with suppress(ValueError, OverflowError):
        if not NO_YEAR.search(date) and (parts := parsedate_tz(date.decode())):
            return datetime.fromtimestamp(mktime_tz(parts), UTC)
    return None
