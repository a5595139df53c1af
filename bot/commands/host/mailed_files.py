"""Reads the files on a host's mail in a thread, between transactions, so that play goes on."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TypeVar

from bot.mail.batch import Waiting
from bot.questions.attachments import read_attachments
from bot.questions.faults import BadFile
from bot.questions.importing.imported import Imported
from bot.store.work import Store, Work

T = TypeVar("T")
Files = list[tuple[str, Imported | BadFile]]
FilesByMail = Mapping[int, asyncio.Future[Files]]
"""By inbox row. A future keeps a reader's fault too, to be raised when its mail is handled."""
_WITHOUT_FILES = ("text/plain", "text/html")


class FilesUnread(Exception):
    """Ends the transaction, which is run again once this mail's files have been read."""

    def __init__(self, waiting: Waiting) -> None:
        self.id, self.raw = waiting.row.id, waiting.row.raw


def may_have_files(work: Work, waiting: Waiting) -> bool:
    token, mail = waiting.token, waiting.mail
    if not (token and token.role == "desk" and token.address == mail.sender):
        return False
    in_words = mail.header("content-type").lower().startswith(_WITHOUT_FILES)
    return mail.sender in work.config.bot.hosts and (
        not in_words or mail.has("content-disposition")
    )


async def with_files(store: Store, job: Callable[[Work, FilesByMail], T]) -> T:
    files: dict[int, asyncio.Future[Files]] = {}
    while True:
        try:
            return await store.run(job, files)
        except FilesUnread as mail:
            files[mail.id] = asyncio.ensure_future(asyncio.to_thread(read_attachments, mail.raw))
            await asyncio.wait([files[mail.id]])
