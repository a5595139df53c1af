"""The bot's mailbox, read over IMAP and never changed.

A failure that may pass raises `Outage`; one that the host must mend raises `UserError`. After
either, close the mailbox and open another. Use a mailbox from one task at a time.
"""

import asyncio
import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import format_datetime
from typing import Self

from bot.config import Server
from bot.errors import UserError
from bot.mail.connection import Peer
from bot.mail.imap import responses
from bot.mail.imap.login import sign_in
from bot.mail.imap.protocol import ImapProtocol, ImapReply, quoted
from bot.mail.imap.responses import FolderStatus, ImapFolder
from bot.mail.throttling import THROTTLED

INBOX = "INBOX"
HEADER_LIMIT = 64 * 1024
# RFC 2177 allows 29 minutes, but Gmail drops an IDLE after about 10, and some routers sooner.
IDLE_SECONDS = 4 * 60
GOODBYE_SECONDS = 2
_STATUS_ITEMS = "(UIDVALIDITY UIDNEXT)"


@dataclass(frozen=True)
class Fetched:
    uid: int
    arrived_at: datetime
    raw: bytes
    """The whole mail; or, if `size` is over the limit, at most HEADER_LIMIT of its header."""
    size: int


class Mailbox:
    uid_validity: int
    """Of the open folder, which is the one that is searched and fetched from."""
    next_uid: int | None
    """As it was when that folder was opened."""

    def __init__(self, imap: ImapProtocol, peer: Peer) -> None:
        self._imap = imap
        self._peer = peer
        self._open_folder: str | None = None

    @classmethod
    async def open(cls, server: Server, timeout: float = 60) -> Self:
        imap, peer = ImapProtocol(timeout), Peer("imap", server)
        mailbox = cls(imap, peer)
        try:
            with mailbox._outages():
                await sign_in(imap, peer, timeout)
            await mailbox.turn_to(INBOX)
        except BaseException:
            imap.abort()
            raise
        return mailbox

    @property
    def connected(self) -> bool:
        """Still true after an `Outage` that was a mere refusal."""
        return self._imap.connected

    @property
    def may_have_news(self) -> bool:
        """For INBOX, of which we hear nothing while another folder is open."""
        return self._open_folder != INBOX or self._imap.news.is_set()

    async def turn_to(self, folder: str) -> None:
        if folder == self._open_folder:
            return
        self._open_folder = None  # A failure leaves none open (RFC 3501, 6.3.1).
        command = ("SELECT", INBOX) if folder == INBOX else ("EXAMINE", quoted(folder))
        reply = await self._demand(*command)
        self.next_uid = responses.code_value(reply, b"UIDNEXT")
        if (validity := responses.code_value(reply, b"UIDVALIDITY")) is None:
            raise UserError(
                f"{self._peer} gives no UIDVALIDITY, so new mail cannot be told from old. "
                "Set imap.host to another server."
            )
        self._open_folder, self.uid_validity = folder, validity

    async def folders(self, with_status: bool) -> list[ImapFolder]:
        """If the server can, it gives every status in this one round trip (RFC 5819)."""
        able, options = self._imap.capabilities, []
        if with_status and "LIST-STATUS" in able:
            # An extended LIST need not give special uses unasked (RFC 6154, 2).
            uses = "SPECIAL-USE " if "SPECIAL-USE" in able else ""
            options.append(f"RETURN ({uses}STATUS {_STATUS_ITEMS})")
        return responses.folders(await self._demand("LIST", '""', '"*"', *options))

    async def status(self, folder: str) -> FolderStatus:
        """Not for the open folder (RFC 3501, 6.3.10)."""
        reply = await self._demand("STATUS", quoted(folder), _STATUS_ITEMS)
        if status := responses.statuses(reply).get(folder):
            return status
        raise self._peer.busy("no status was given")

    async def uids_after(self, uid: int, since: datetime | None = None) -> list[int]:
        """Ascending, and includes every mail that the server held when the call began.

        `since` leaves out most of what is older.
        """
        await self._catch_up()
        self._imap.news.clear()
        # "n:*" matches the last mail even when that is older than n.
        uids = await self._search(f"{uid + 1}:*", *(("SINCE", _day_before(since)) if since else ()))
        return sorted(found for found in uids if found > uid)

    async def arrivals(self, uids: Sequence[int]) -> dict[int, datetime]:
        return responses.arrivals(await self._fetch(uids, "INTERNALDATE"))

    async def sizes(self, uids: Sequence[int]) -> list[int]:
        """0 for a mail that has gone."""
        facts = responses.facts(await self._fetch(uids, "RFC822.SIZE INTERNALDATE"))
        return [facts[uid].size if uid in facts else 0 for uid in uids]

    async def fetch(self, uids: Sequence[int], size_limit: int) -> list[Fetched]:
        """Up to 50 mails, in the order asked for, less any that have been deleted."""
        facts = responses.facts(await self._fetch(uids, "RFC822.SIZE INTERNALDATE"))
        wanted = [uid for uid in uids if uid in facts]
        small = [uid for uid in wanted if facts[uid].size <= size_limit]
        large = [uid for uid in wanted if facts[uid].size > size_limit]
        raws = responses.contents(await self._fetch(small, "BODY.PEEK[]"))
        raws |= await self._headers(large)
        for uid in await self._still_there(set(uids) - set(raws)):
            if uid not in facts or facts[uid].size:
                raise self._peer.busy(f"mail {uid} is listed, but was not handed over")
            raws[uid] = b""
        return [
            Fetched(uid, facts[uid].arrived_at, raws[uid], facts[uid].size)
            for uid in wanted
            if uid in raws
        ]

    async def wait(self, wake: asyncio.Event, seconds: float, poll: float = math.inf) -> None:
        """Until there is mail that `uids_after` has not seen, `wake` is set, or time is up.

        A short `poll` asks rather than waits for a push, which Dovecot holds back for 0.5 s.
        """
        news, now = self._imap.news, asyncio.get_running_loop().time
        end = now() + seconds
        with self._outages():
            await self._imap.stop_idle()
            while not (news.is_set() or wake.is_set()) and now() < end:
                if poll < seconds:
                    await _any_of((news, wake), min(end - now(), poll))
                    await self._catch_up()
                else:
                    self._imap.start_idle()
                    await _any_of((news, wake), min(end - now(), IDLE_SECONDS))
                    await self._imap.stop_idle()
                    if THROTTLED.search(self._imap.last_words):
                        raise self._peer.throttled(self._imap.last_words)

    async def close(self) -> None:
        try:
            with suppress(OSError):
                async with asyncio.timeout(GOODBYE_SECONDS):
                    await self._imap.run("LOGOUT")
        finally:
            self._imap.abort()

    async def _catch_up(self) -> None:
        """SEARCH and FETCH see only the changes that the server has already announced."""
        await self._demand("NOOP")

    async def _search(self, uid_set: str, *more: str) -> set[int]:
        was_empty = self._imap.folder_is_empty
        reply = await self._run("UID SEARCH", "UID", uid_set, *more)
        # Some servers, such as Proton Bridge, refuse to search an empty folder.
        if not (reply.ok or was_empty or self._imap.folder_is_empty):
            raise self._peer.busy(reply.words)
        return responses.found_uids(reply)

    async def _still_there(self, uids: Collection[int]) -> set[int]:
        """Tells empty mails from deleted ones, which some servers also give as empty."""
        if not uids:
            return set()
        await self._catch_up()
        return await self._search(_uid_set(uids)) & set(uids)

    async def _headers(self, uids: Collection[int]) -> dict[int, bytes]:
        reply = await self._fetch(uids, f"BODY.PEEK[HEADER]<0.{HEADER_LIMIT}>")
        # Whole lines only: half an address could be somebody else's.
        return {
            uid: header[: header.rfind(b"\n", 0, HEADER_LIMIT) + 1]
            for uid, header in responses.contents(reply).items()
        }

    async def _fetch(self, uids: Collection[int], items: str) -> ImapReply:
        if not uids:
            return ImapReply(ok=True, lines=[], words="")
        command = ("UID FETCH", _uid_set(uids), f"(UID {items})")
        reply = await self._run(*command)
        if reply.ok:
            return reply
        # One deleted mail may fail the lot, until we have heard of it (RFC 2180, 4.1.2).
        await self._catch_up()
        return await self._demand(*command)

    async def _demand(self, name: str, *args: str) -> ImapReply:
        reply = await self._run(name, *args)
        if not reply.ok:
            raise self._peer.busy(reply.words)
        return reply

    async def _run(self, name: str, *args: str) -> ImapReply:
        with self._outages():
            reply = await self._imap.run(name, *args)
        # A refusal may repeat a folder's name, and that may be any words.
        folder = args[0].strip('"') if name in ("EXAMINE", "STATUS") else ""
        if not reply.ok and THROTTLED.search(reply.words.replace(folder, "")):
            raise self._peer.throttled(reply.words)
        return reply

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise self._peer.silent() from None
        except OSError:
            if THROTTLED.search(self._imap.last_words):
                raise self._peer.throttled(self._imap.last_words) from None
            raise self._peer.dropped() from None


def _uid_set(uids: Collection[int]) -> str:
    return ",".join(map(str, uids))


def _day_before(moment: datetime) -> str:
    """As in 24-Dec-2026. The server compares dates in a time zone of its own."""
    return "-".join(format_datetime(moment - timedelta(days=1)).split()[1:4])


async def _any_of(events: Collection[asyncio.Event], seconds: float) -> None:
    waiters = [asyncio.create_task(event.wait()) for event in events]
    try:
        await asyncio.wait(waiters, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for waiter in waiters:
            waiter.cancel()
