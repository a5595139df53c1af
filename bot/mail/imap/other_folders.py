"""Looks through the other folders for replies that a spam filter, a rule or a person put there.

A scan goes in slices, between which the daemon reads INBOX, so no receipt waits for a whole one.
A folder that cannot be read holds deadlines up for about a minute, and then the host is told.
"""

import logging
import time
from collections import deque
from dataclasses import replace
from datetime import datetime, timedelta

from bot.errors import Throttled, UserError
from bot.mail import inbox
from bot.mail.imap.client import INBOX, Mailbox
from bot.mail.imap.fetching import FolderReader, PassedOver
from bot.mail.imap.responses import FolderStatus, ImapFolder
from bot.mail.inbox import BATCH, Bookmark, note_unread_folders, unread_folders
from bot.mail.outbox import tell_hosts
from bot.mail.retries import FIRST_REST, Retries
from bot.store.work import Store, Work

log = logging.getLogger("buzzpost")
SLICE_SECONDS = 0.25
_LISTING = None  # stands for the list of folders, where a folder's name would be
# \Flagged and \Important only show mail that is elsewhere too. So may \All (RFC 6154), but on
# Gmail archived mail is nowhere else.
_SKIPPED = {r"\noselect", r"\nonexistent", r"\sent", r"\drafts", r"\flagged", r"\important"}
_SKIPPED_NAMES = {"sent", "sent items", "sent mail", "sent messages", "drafts", "draft"}


class FolderScan:
    def __init__(self, store: Store, reader: FolderReader) -> None:
        self._store = store
        self._reader = reader
        self._retries = Retries(store.clock)
        self._marks: dict[str, Bookmark] = {}
        self._unread: set[str] = set()
        """What `status` shows as unread."""
        self._left: deque[tuple[str, FolderStatus | None]] = deque()
        self._covers: datetime | None = None
        """When this scan began. None once a folder has failed that may yet recover."""
        self._ended: timedelta | None = None
        self._cut_short = False
        self._list_plainly = False

    def start_over(self) -> None:
        """On a new connection."""
        self._left.clear()
        self._covers = self._ended = None

    def seconds_to_next(self, every: float) -> float:
        if self._ended is None:
            return 0
        rest = FIRST_REST.total_seconds() if self._cut_short else every
        return rest - (self._store.clock.elapsed() - self._ended).total_seconds()

    def take_result(self) -> datetime | None:
        """Once for each whole scan: a moment by which it has stored all that had arrived."""
        if self._ended is None:
            return None
        covers, self._covers = self._covers, None
        return covers

    async def advance(self, mailbox: Mailbox, inbox_read_at: datetime) -> None:
        """One slice. Read INBOX before and after, since mail may be moved either way meanwhile."""
        end = time.monotonic() + SLICE_SECONDS
        if not self._left:
            self._covers, self._ended = inbox_read_at, None
            await self._attempt(mailbox, _LISTING)
        while self._left:
            if await self._attempt(mailbox, *self._left[0]):
                self._left.popleft()
            if self._left and (mailbox.may_have_news or time.monotonic() > end):
                return
        self._ended, self._cut_short = self._store.clock.elapsed(), self._covers is None

    async def _attempt(
        self, mailbox: Mailbox, folder: str | None, status: FolderStatus | None = None
    ) -> bool:
        """Returns whether this scan has done with the folder."""
        if not self._retries.is_resting(folder):
            try:
                done = await (
                    self._visit(mailbox, folder, status) if folder else self._plan(mailbox)
                )
            except PassedOver:
                self._retries.clear(folder)
                raise
            except Throttled:
                raise  # no fault of this folder's
            except UserError as trouble:
                await self._note_failure(folder, trouble)
                if not mailbox.connected:
                    raise
            else:
                self._retries.clear(folder)
                await self._note_mended({folder or ""})
                return done
        if not self._retries.is_lasting(folder):
            self._covers = None
        return True

    async def _plan(self, mailbox: Mailbox) -> bool:
        # One broken folder may fail a list that includes every status.
        self._list_plainly |= self._retries.tries(_LISTING) > 1
        self._marks, self._unread = await self._store.run(_where_we_were)
        if self._has_retries(INBOX):
            self._left.append((INBOX, None))
        folders = await mailbox.folders(with_status=not self._list_plainly)
        self._left += ((folder.name, folder.status) for folder in folders if is_scanned(folder))
        await self._forget_all_but({INBOX, *(folder for folder, _ in self._left)})
        return True

    async def _forget_all_but(self, listed: set[str]) -> None:
        """Deleting a folder ends any trouble with it."""
        await self._note_mended(self._unread - listed)
        for folder, mark in self._marks.items():
            if mark.passed_over and folder not in listed:
                await self._store.run(inbox.keep, [], folder, replace(mark, passed_over=[]))

    async def _note_mended(self, folders: set[str]) -> None:
        if folders & self._unread:
            await self._store.run(_drop_from_status, folders)
            self._unread -= folders

    async def _visit(self, mailbox: Mailbox, folder: str, status: FolderStatus | None) -> bool:
        next_uid = 1
        if folder != INBOX:
            status = status or await mailbox.status(folder)
            if not (_has_grown(status, self._marks.get(folder)) or self._has_retries(folder)):
                return True
            await mailbox.turn_to(folder)
            next_uid = status.next_uid if status.validity == mailbox.uid_validity else 1
        if not await self._reader.read(mailbox, folder, next_uid, most=BATCH):
            # Mail that came after the status is for the next scan, or a flood would never end.
            mark = await self._store.run(inbox.bookmark, folder)
            return status is None or not _has_grown(status, mark)
        await self._reader.retry(mailbox, folder)
        return True

    def _has_retries(self, folder: str) -> bool:
        mark = self._marks.get(folder)
        return bool(mark and self._reader.worth_retrying(folder, mark))

    async def _note_failure(self, folder: str | None, trouble: UserError) -> None:
        told = self._retries.is_lasting(folder)
        self._retries.note(folder)
        if self._retries.tries(folder) == 1:
            log.warning("Cannot read %s. %s", folder or "the list of folders", trouble)
        if self._retries.is_lasting(folder) and not told:
            await self._store.run(_tell_of_failure, folder, str(trouble))


def _where_we_were(work: Work) -> tuple[dict[str, Bookmark], set[str]]:
    return inbox.bookmarks(work), set(unread_folders(work))


def _drop_from_status(work: Work, folders: set[str]) -> None:
    causes = unread_folders(work)
    note_unread_folders(work, {folder: causes[folder] for folder in causes.keys() - folders})


def _tell_of_failure(work: Work, folder: str | None, cause: str) -> None:
    known = unread_folders(work)
    note_unread_folders(work, known | {folder or "": cause})
    if (folder or "") not in known:  # or each single run would tell of it again
        tell_hosts(work, "unread_folder", folder=folder, cause=cause)


def is_scanned(folder: ImapFolder) -> bool:
    nameable = folder.name.isprintable() and folder.name.upper() not in ("", INBOX)
    return nameable and not folder.attributes & _SKIPPED and folder.leaf not in _SKIPPED_NAMES


def _has_grown(status: FolderStatus, mark: Bookmark | None) -> bool:
    read_through = mark.uid if mark and mark.validity == status.validity else 0
    return status.next_uid > read_through + 1
