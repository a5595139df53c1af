"""Whose bookmarks these are. Two mailboxes may have one UIDVALIDITY, so that alone cannot tell.

In any doubt, every folder is read again from its start. Fingerprints keep mail from counting twice.
"""

import logging
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import func, select

from bot.errors import Outage, Throttled
from bot.mail import inbox
from bot.mail.imap.client import INBOX, Mailbox
from bot.mail.inbox import BATCH, Bookmark
from bot.store.models import InboxRow
from bot.store.work import Store, Work

log = logging.getLogger("buzzpost")


async def follow_a_move(store: Store, mailbox: Mailbox, read_at: datetime | None) -> None:
    """On a new connection, before any reading. `read_at` is when INBOX was last read."""
    imap = store.config.imap
    account = f"{imap.user} at {imap.host.lower()}:{imap.port}"
    known, mark, newest = await store.run(_what_we_know)
    read_until = max(filter(None, (read_at, newest)), default=None)
    if known != account or (mark and await _is_past_unread_mail(mailbox, mark, read_until)):
        await store.run(_start_over, account)


def _what_we_know(work: Work) -> tuple[str | None, Bookmark | None, datetime | None]:
    newest = work.db.scalar(select(func.max(InboxRow.arrived_at))) or inbox.first_start(work)
    return work.recall("account").get("name"), inbox.bookmark(work, INBOX), newest


async def _is_past_unread_mail(
    mailbox: Mailbox, mark: Bookmark, read_until: datetime | None
) -> bool:
    """As when a server has been replaced under its old name, or put back from a backup."""
    if mark.validity != mailbox.uid_validity or mark.rereading or not read_until:
        return False
    if mailbox.next_uid and mailbox.next_uid <= mark.uid:
        return True
    last = await mailbox.uids_after(max(mark.uid - BATCH, 0))
    behind = [uid for uid in last if uid <= mark.uid and uid not in mark.passed_over]
    try:
        arrivals = await mailbox.arrivals(behind)
    except Outage as outage:
        if isinstance(outage, Throttled) or not mailbox.connected:
            raise
        return False  # a mail that has been damaged since it was read must not stop the rest
    return any(at > read_until for at in arrivals.values())


def _start_over(work: Work, account: str) -> None:
    work.remember("account", name=account)
    if mark := inbox.bookmark(work, INBOX):
        log.info("The mailbox may have changed, so it is read again. No mail will count twice.")
        work.remember("bookmarks", **{INBOX: asdict(Bookmark(mark.validity, rereading=True))})
