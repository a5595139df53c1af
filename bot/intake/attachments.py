"""Reads the files on a host's mail in a thread, between transactions, so that play goes on."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from bot.questions.attachments import Files, read_attachments
from bot.reading.parsed import ParsedMail
from bot.store.models import Token
from bot.store.work import Store, Work

T = TypeVar("T")
_WITHOUT_FILES = ("text/plain", "text/html")


class ReadAhead(NamedTuple):
    mail: ParsedMail
    files: asyncio.Future[Files]
    """A future keeps a reader's fault too, to be raised when its mail is handled."""


FilesByMail = Mapping[int, ReadAhead]
"""By inbox row."""


class FilesUnread(Exception):
    """Ends the transaction, which is run again once this mail's files have been read."""

    def __init__(self, row_id: int, mail: ParsedMail) -> None:
        self.row_id, self.mail = row_id, mail


def may_have_files(work: Work, mail: ParsedMail, token: Token | None) -> bool:
    """By its headers alone, since a large body is slow to parse."""
    headers = mail.headers
    if not (token and token.role == "desk" and token.address == headers.sender):
        return False
    is_text = headers.header("content-type").lower().startswith(_WITHOUT_FILES)
    is_a_hosts = headers.sender in work.config.bot.hosts
    return is_a_hosts and (not is_text or headers.has("content-disposition"))


async def with_files(store: Store, job: Callable[[Work, FilesByMail], T]) -> T:
    read: dict[int, ReadAhead] = {}
    while True:
        try:
            return await store.run(job, read)
        except FilesUnread as unread:
            files = asyncio.ensure_future(asyncio.to_thread(read_attachments, unread.mail))
            read[unread.row_id] = ReadAhead(unread.mail, files)
            await asyncio.wait([files])
