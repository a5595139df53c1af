"""From one IMAP folder to the inbox table: all of INBOX, and from any other only answers to us.

A mail that cannot be fetched holds its folder up for a minute. If the server hands over other
mail, that one is then passed over, the host is told, and it is asked for again from time to time.
"""

import logging
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select

from bot.errors import Outage, Throttled
from bot.mail import inbox
from bot.mail.automatic import is_bounce
from bot.mail.bounce_reports import Report
from bot.mail.imap.client import INBOX, Fetched, Mailbox
from bot.mail.inbox import BATCH, Bookmark
from bot.mail.message import LARGEST_MAIL, Incoming
from bot.mail.outbox import issued_among, tell_hosts
from bot.mail.retries import Retries
from bot.store.models import OutboxRow
from bot.store.work import Store, Work

log = logging.getLogger("buzzpost")


class PassedOver(Outage):
    """The connection was lost over a mail that no longer holds its folder up."""


class FolderReader:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._retries = Retries(store.clock)

    async def read(
        self, mailbox: Mailbox, folder: str, next_uid: int = 1, most: int | None = None
    ) -> bool:
        """Store what the folder held when this began, and return False if `most` cut that short.

        `next_uid` is from its status, and moves the bookmark past mail that has come and gone.
        """
        await mailbox.turn_to(folder)
        mark = await self._store.run(inbox.bookmark, folder)
        if mark is None or mark.validity != mailbox.uid_validity:
            mark = Bookmark(mailbox.uid_validity, rereading=True)
        may_be_old = mark.rereading or folder != INBOX
        since = await self._store.run(inbox.first_start) if may_be_old else None
        found = await mailbox.uids_after(mark.uid, since)
        uids = found[:most]
        while uids:
            size = await self._batch_size(mailbox, folder, uids[:BATCH])
            mark = await self._read_batch(mailbox, folder, mark, uids[:size])
            del uids[:size]
        if most and len(found) > most:
            return False
        finished = replace(mark, uid=max(mark.uid, next_uid - 1), rereading=False)
        if finished != mark:
            await self._store.run(inbox.keep, [], folder, finished)
        return True

    def worth_retrying(self, folder: str, mark: Bookmark) -> list[int]:
        resting = self._retries.is_resting
        return [uid for uid in mark.passed_over if not resting((folder, mark.validity, uid))]

    async def retry(self, mailbox: Mailbox, folder: str) -> None:
        """Ask again for the mail that was passed over, straight after `read`."""
        mark = await self._store.run(inbox.bookmark, folder)
        assert mark
        for uid in self.worth_retrying(folder, mark):
            try:
                mails = await self._take(mailbox, folder, [uid], may_be_old=True)
            except Outage as error:
                _go_on_if_connected(mailbox, error)
                continue
            mark = replace(mark, passed_over=[other for other in mark.passed_over if other != uid])
            await self._store.run(inbox.keep, mails, folder, mark)

    async def _batch_size(self, mailbox: Mailbox, folder: str, uids: Sequence[int]) -> int:
        """After a batch has failed, its mails go one by one, to find which is at fault."""
        keys = [(folder, mailbox.uid_validity, uid) for uid in uids]
        if len(uids) == 1 or self._retries.tries(keys[0]):
            return 1
        with self._noting_failure(keys):
            return inbox.how_many_fit(await mailbox.sizes(uids))

    @contextmanager
    def _noting_failure(self, keys: Sequence[Hashable]) -> Iterator[None]:
        try:
            yield
        except Throttled:
            raise  # no fault of any one mail's
        except Outage:
            for key in keys:
                self._retries.note(key)
            raise

    async def _read_batch(
        self, mailbox: Mailbox, folder: str, mark: Bookmark, uids: Sequence[int]
    ) -> Bookmark:
        if last_chance := self._retries.is_last_chance((folder, mark.validity, uids[0])):
            await self._fetch_another(mailbox, folder, mark, uids[0])
        mark = replace(mark, uid=uids[-1])
        try:
            mails = await self._take(mailbox, folder, uids, mark.rereading)
        except Outage as error:
            if not last_chance or isinstance(error, Throttled):
                raise
            mark = replace(mark, passed_over=[*mark.passed_over, mark.uid])
            await self._store.run(_pass_over, folder, mark, str(error))
            _go_on_if_connected(mailbox, error)
        else:
            await self._store.run(inbox.keep, mails, folder, mark)
        return mark

    async def _fetch_another(self, mailbox: Mailbox, folder: str, mark: Bookmark, uid: int) -> None:
        """If this fails too, the fault may be the server's, and nothing is to be passed over."""
        suspect = (folder, mark.validity, uid)
        others = sorted(set(await mailbox.uids_after(0)) - {uid, *mark.passed_over})
        if others:
            another = others[-self._retries.tries(suspect) % len(others)]
            with self._noting_failure([suspect]):
                await mailbox.fetch([another], LARGEST_MAIL)

    async def _take(
        self, mailbox: Mailbox, folder: str, uids: Sequence[int], may_be_old: bool
    ) -> list[Fetched]:
        keys = [(folder, mailbox.uid_validity, uid) for uid in uids]
        with self._noting_failure(keys):
            if folder == INBOX:
                mails = await mailbox.fetch(uids, LARGEST_MAIL)
            else:
                mails = await self._take_ours(mailbox, uids)
        for key in keys:
            self._retries.clear(key)
        return await self._store.run(_since_first_start, mails) if may_be_old else mails

    async def _take_ours(self, mailbox: Mailbox, uids: Sequence[int]) -> list[Fetched]:
        """A reply shows in its header, but only its body tells whose a bounce is."""
        headers = await self._store.run(_since_first_start, await mailbox.fetch(uids, size_limit=0))
        replies = await self._store.run(_replies, headers)
        bounces = {mail.uid for mail in headers if is_bounce(Incoming(mail.raw))}
        mails = await mailbox.fetch(sorted({*replies, *bounces}), LARGEST_MAIL)
        return [
            mail
            for mail in mails
            if mail.uid in replies or await self._store.run(_names_our_mail, mail)
        ]


def _go_on_if_connected(mailbox: Mailbox, error: Outage) -> None:
    if isinstance(error, Throttled):
        raise error
    if not mailbox.connected:
        raise PassedOver(str(error)) from None


def _since_first_start(work: Work, mails: Sequence[Fetched]) -> list[Fetched]:
    since = inbox.first_start(work)
    return [mail for mail in mails if since is None or mail.arrived_at >= since]


def _replies(work: Work, headers: Sequence[Fetched]) -> list[int]:
    """Those with our token or a key to leave, less what we sent: Gmail keeps that in All Mail."""
    own, tokens, leaving = work.config.bot.address, {}, set()
    for fetched in headers:
        mail = Incoming(fetched.raw)
        if mail.sender != own or mail.is_list_traffic:
            tokens[fetched.uid] = mail.tokens(own)
        if mail.leave_key:
            leaving.add(fetched.uid)
    issued = issued_among(work, set().union(*tokens.values()))
    return [uid for uid, found in tokens.items() if found & issued or uid in leaving]


def _names_our_mail(work: Work, bounce: Fetched) -> bool:
    report = Report(Incoming(bounce.raw))
    issued = issued_among(work, report.tokens(work.config.bot.address))
    sent = select(OutboxRow.id).where(OutboxRow.message_id.in_(report.message_ids))
    return bool(issued or work.db.scalar(sent.limit(1)))


def _pass_over(work: Work, folder: str, mark: Bookmark, cause: str) -> None:
    log.warning("Going on without mail %d of %s. %s", mark.uid, folder, cause)
    inbox.keep(work, [], folder, mark)
    tell_hosts(work, "unfetched", folder=folder, uid=mark.uid, cause=cause)
