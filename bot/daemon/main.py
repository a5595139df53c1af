"""`buzzpost run`: four tasks, which receive, send, schedule and keep the site.

Whatever goes wrong in one after the first start, it waits a while and tries again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from bot.commands.from_hosts.by_mail import welcome_new_hosts
from bot.daemon.health import FORESEEN, cause_of, report_failure
from bot.daemon.receive import Receiver
from bot.daemon.scheduler import Scheduler
from bot.daemon.send import Mailer
from bot.errors import UserError
from bot.mail import inbox, server_contact
from bot.mail.imap.account import follow_a_move
from bot.mail.imap.client import Mailbox
from bot.mail.retries import RetryDelays
from bot.mail.smtp.client import Sender
from bot.store.database import DATABASE_ERRORS
from bot.store.work import Store

log = logging.getLogger("buzzpost")
_STOP_GRACE_SECONDS = 5
_SCHEDULE_EVERY_SECONDS = 1
"""Not by APScheduler's interval, which stalls when the clock is set back, and catches up on every
second when it is set forward. This also notices what `buzzpost host` wrote."""
_SITE_EVERY_SECONDS = 5
_MENDED_AFTER = timedelta(minutes=1)
"""Until then the pauses keep growing, or a server that drops each session would get a flood."""


class Daemon:
    def __init__(self, store: Store, delays: RetryDelays | None = None) -> None:
        self.may_give_up = True
        self._store = store
        self._delays = delays or RetryDelays()
        self._config = store.config
        self._stopping = asyncio.Event()
        self._check_mail = asyncio.Event()
        self._send_mail = asyncio.Event()
        self._mailbox: Mailbox | None = None
        self._started = store.clock.now()
        self._has_read = self._has_reached_smtp = False
        self._sender = Sender(self._config.smtp, self._config.bot.address, self._delays.timeout)
        self._mailer = Mailer(store, self._sender, self._stopping)
        self._receiver = Receiver(store, self._send_mail, self._stopping)
        self._scheduler = Scheduler(store, self._check_mail, self._send_mail)
        self._update_site = _site_updater(store, self._stopping)
        self._catching_up: set[asyncio.Future[None]] = set()

    async def run(self) -> None:
        """Until `stop`. If it `may_give_up`, a mail server's trouble at the start is raised."""
        try:
            await self._start()
            await self._serve()
        finally:
            self._scheduler.stop()
            await self._drop_mailbox()
            await self._sender.close()

    def stop(self) -> None:
        for event in (self._stopping, self._check_mail, self._send_mail):
            event.set()

    async def catch_up(self) -> None:
        """Return once all that has arrived is handled, and all that is queued is sent.

        Raises any fault of our own that a task meets meanwhile.
        """
        self._catching_up.add(done := asyncio.get_running_loop().create_future())
        done.add_done_callback(self._catching_up.discard)
        self._check_mail.set()
        await done
        await self._mailer.send_all()
        if self._update_site:
            await self._update_site()

    async def _start(self) -> None:
        if self.may_give_up:
            self._mailbox = await self._open_or_give_up()
            await self._reach_smtp()
            await self._prepare_mailbox(self._mailbox)
        self._scheduler.start()

    async def _open_or_give_up(self) -> Mailbox:
        """The next start must know that the mailbox was down, and may have turned mail away."""
        try:
            return await Mailbox.open(self._config.imap, self._delays.timeout)
        except UserError as trouble:
            await self._store.run(server_contact.note_trouble, "imap", str(trouble))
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

    async def _serve(self) -> None:
        tasks = [
            asyncio.create_task(self._keep_trying("reading", self._read, "imap")),
            asyncio.create_task(self._keep_trying("sending", self._send, "smtp")),
            asyncio.create_task(self._keep_trying("alarm", self._schedule)),  # as notices store it
            asyncio.create_task(self._keep_trying("site", self._keep_site)),
        ]
        stopping = asyncio.create_task(self._stopping.wait())
        try:
            await asyncio.wait([stopping, *tasks], return_when=asyncio.FIRST_COMPLETED)
            self.stop()
            finished, _ = await asyncio.wait(tasks, timeout=_STOP_GRACE_SECONDS)
            for task in finished:
                task.result()
        finally:
            stopping.cancel()
            for task in tasks:
                task.cancel()
            await asyncio.wait([stopping, *tasks])

    async def _keep_trying(
        self,
        task: str,
        once: Callable[[], Awaitable[None]],
        server: server_contact.ServerName | None = None,
    ) -> None:
        complaint, pauses, elapsed = None, self._delays.pauses(), self._store.clock.elapsed
        mended_at = elapsed()
        while not self._stopping.is_set():
            try:
                await once()
            except Exception as error:
                if complaint is None and elapsed() >= mended_at:
                    pauses = self._delays.pauses()
                if (cause := cause_of(error)) != complaint:
                    complaint = cause
                    await report_failure(self._store, task, error)
                if server and not isinstance(error, DATABASE_ERRORS):
                    with suppress(*DATABASE_ERRORS):  # every time, since any contact clears it
                        await self._store.run(server_contact.note_trouble, server, cause)
                if not isinstance(error, FORESEEN):
                    self._send_mail.set()
                    _release(self._catching_up, error)
                await self._rest(pauses.after(error) if server else next(pauses.outage))
                mended_at = elapsed() + _MENDED_AFTER
            else:
                complaint = None

    async def _read(self) -> None:
        try:
            if self._mailbox is None:
                self._mailbox = await Mailbox.open(self._config.imap, self._delays.timeout)
                await self._prepare_mailbox(self._mailbox)
            rest = None
            # Return only after a whole cycle, or a fault late in it would never back off.
            while rest is None and not self._stopping.is_set():
                self._check_mail.clear()
                waiting = set(self._catching_up)
                rest = await self._receiver.cycle(self._mailbox)
            if rest is not None and not self._stopping.is_set():
                _release(waiting)
                poll = self._config.imap.poll.total_seconds()
                await self._mailbox.wait(self._check_mail, rest, poll)
        except Exception as error:
            connection_lost = not isinstance(error, DATABASE_ERRORS)
            self._receiver.note_failure(connection_lost)
            if connection_lost:
                await self._drop_mailbox()
            raise

    async def _send(self) -> None:
        self._send_mail.clear()
        if not self._has_reached_smtp:
            await self._reach_smtp()
        await self._mailer.send_all()
        if not self._stopping.is_set():
            await self._send_mail.wait()

    async def _schedule(self) -> None:
        await self._scheduler.update(self._receiver.drained_at)
        await self._rest(_SCHEDULE_EVERY_SECONDS)

    async def _keep_site(self) -> None:
        if self._update_site:
            await self._update_site()
        await self._rest(_SITE_EVERY_SECONDS)

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)

    async def _drop_mailbox(self) -> None:
        mailbox, self._mailbox = self._mailbox, None
        if mailbox:
            await mailbox.close()


def _release(waiting: set[asyncio.Future[None]], error: Exception | None = None) -> None:
    for each in [each for each in waiting if not each.done()]:
        if error:
            each.set_exception(error)
        else:
            each.set_result(None)


def _site_updater(store: Store, stopping: asyncio.Event) -> Callable[[], Awaitable[None]] | None:
    if store.config.site.folder is None:
        return None
    from bot.render.site.keeper import Keeper

    keeper = Keeper(store, store.config.site.folder, stopping.is_set)
    return lambda: asyncio.to_thread(keeper.update_or_complain)
