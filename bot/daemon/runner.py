"""What the daemon and a single run share: their parts, and their connections to the servers."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from bot.commands.from_hosts.by_mail import welcome_new_hosts
from bot.daemon.receive import Receiver
from bot.daemon.send import Mailer
from bot.errors import UserError
from bot.mail import inbox, server_contact
from bot.mail.imap.account import follow_a_move
from bot.mail.imap.client import Mailbox
from bot.mail.retries import RetryDelays
from bot.mail.smtp.client import Sender
from bot.store.database import DATABASE_ERRORS
from bot.store.work import Store

if TYPE_CHECKING:
    from bot.render.site.keeper import Keeper

log = logging.getLogger("buzzpost")
STOP_GRACE_SECONDS = 5


class Runner:
    is_single = False

    def __init__(self, store: Store, delays: RetryDelays | None = None) -> None:
        self.may_give_up = True
        self._store = store
        self._delays = delays or RetryDelays()
        self._config = store.config
        self._stopping = asyncio.Event()
        self._send_mail = asyncio.Event()
        self._mailbox: Mailbox | None = None
        self._started = store.clock.now()
        self._has_read = self._has_reached_smtp = False
        self._sender = Sender(self._config.smtp, self._config.bot.address, self._delays.timeout)
        self._mailer = Mailer(store, self._sender, self._stopping)
        self._receiver = Receiver(store, self._send_mail, self._stopping, self.is_single)
        self._site = _site_keeper(store, self._stopping)

    def stop(self) -> None:
        self._stopping.set()

    async def _connect(self) -> None:
        """Raises a server's trouble. A first start begins only once both logins have worked."""
        async with self._noting_trouble("imap"):
            self._mailbox = await Mailbox.open(self._config.imap, self._delays.timeout)
        async with self._noting_trouble("smtp"):
            await self._reach_smtp()
        await self._prepare_mailbox(self._mailbox)

    async def _open_mailbox(self) -> Mailbox:
        mailbox = self._mailbox = await Mailbox.open(self._config.imap, self._delays.timeout)
        await self._prepare_mailbox(mailbox)
        return mailbox

    @asynccontextmanager
    async def _noting_trouble(self, server: server_contact.ServerName) -> AsyncIterator[None]:
        """The next start must know that the mailbox was down, and may have turned mail away."""
        try:
            yield
        except UserError as trouble:
            await self._store.run(server_contact.note_trouble, server, str(trouble))
            raise

    async def _reach_smtp(self) -> None:
        await self._sender.connect()
        await self._store.run(server_contact.note_contact, "smtp", self._store.clock.now())
        self._has_reached_smtp = True

    async def _prepare_mailbox(self, mailbox: Mailbox) -> None:
        """On each new connection. If this fails, nothing may be read by that one."""
        try:
            read_at = await self._store.run(server_contact.last_contact, "imap")
            await follow_a_move(self._store, mailbox, read_at)
            await inbox.begin_reading(self._store, mailbox, self._started)
            await self._store.run(welcome_new_hosts)
        except DATABASE_ERRORS:
            await self._drop_mailbox()
            raise
        if self._has_read:
            log.info("Connected to the IMAP server again.")
        else:
            log.info("Buzzpost is reading %s.", self._config.bot.address)
        self._has_read = True

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)

    async def _drop_mailbox(self) -> None:
        mailbox, self._mailbox = self._mailbox, None
        if mailbox:
            await mailbox.close()

    async def _disconnect(self) -> None:
        await self._drop_mailbox()
        await self._sender.close()


def _site_keeper(store: Store, stopping: asyncio.Event) -> "Keeper | None":
    if store.config.site.folder is None:
        return None
    from bot.render.site.keeper import Keeper

    return Keeper(store, store.config.site.folder, stopping.is_set)
