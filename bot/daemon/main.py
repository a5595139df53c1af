"""`buzzpost run`: four tasks, which referee, send, set the alarm and keep the site.

Whatever goes wrong in one after the first start, it waits a while and tries again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from bot.commands.host.by_mail import welcome_new_hosts
from bot.daemon.receive import Rounds, tell_of_fault
from bot.daemon.scheduler import Alarm
from bot.daemon.send import Mailer
from bot.errors import UserError
from bot.mail import inbox
from bot.mail.imap.account import follow_a_move
from bot.mail.imap.client import Mailbox
from bot.mail.retries import Patience
from bot.mail.smtp.client import Sender
from bot.referee import health
from bot.store.database import DATABASE_ERRORS
from bot.store.work import Store

log = logging.getLogger("buzzpost")
_FORESEEN = (UserError, *DATABASE_ERRORS)
_STOP_GRACE_SECONDS = 5
_ALARM_EVERY_SECONDS = 1
"""Not by APScheduler's interval, which stalls when the clock is set back, and catches up on every
second when it is set forward. This also notices what `buzzpost host` wrote."""
_SITE_EVERY_SECONDS = 5
_MENDED_AFTER = timedelta(minutes=1)
"""Until then the pauses keep growing, or a server that drops each session would get a flood."""


class Daemon:
    def __init__(self, store: Store, patience: Patience | None = None) -> None:
        self.may_give_up = True
        self._store = store
        self._patience = patience or Patience()
        self._config = store.config
        self._stopping = asyncio.Event()
        self._check_mail = asyncio.Event()
        self._send_mail = asyncio.Event()
        self._mailbox: Mailbox | None = None
        self._started = store.clock.now()
        self._has_read = self._has_reached_smtp = False
        self._sender = Sender(self._config.smtp, self._config.bot.address, self._patience.timeout)
        self._mailer = Mailer(store, self._sender, self._stopping)
        self._rounds = Rounds(store, self._mailer, self._send_mail, self._stopping)
        self._alarm = Alarm(store, self._check_mail, self._send_mail)
        self._update_site = _site_updater(store, self._stopping)
        self._catching_up: set[asyncio.Future[None]] = set()

    async def run(self) -> None:
        """Until `stop`. If it `may_give_up`, a mail server's trouble at the start is raised."""
        try:
            await self._start()
            await self._serve()
        finally:
            self._alarm.stop()
            await self._drop_mailbox()
            await self._sender.close()

    def stop(self) -> None:
        for event in (self._stopping, self._check_mail, self._send_mail):
            event.set()

    async def catch_up(self) -> None:
        """Return once all that has arrived is handled, and all that is owed is sent.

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
            await self._find_our_place(self._mailbox)
        self._alarm.start()

    async def _open_or_give_up(self) -> Mailbox:
        """The next start must know that the mailbox was down, and may have turned mail away."""
        try:
            return await Mailbox.open(self._config.imap, self._patience.timeout)
        except UserError as trouble:
            await self._store.run(health.note_trouble, "imap", str(trouble))
            raise

    async def _reach_smtp(self) -> None:
        await self._sender.connect()
        await self._store.run(health.note_contact, "smtp", self._store.clock.now())
        self._has_reached_smtp = True

    async def _find_our_place(self, mailbox: Mailbox) -> None:
        """On each new connection. If this fails, nothing may be read by that one."""
        try:
            read_at = await self._store.run(health.last_contact, "imap")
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
            asyncio.create_task(self._keep_trying("alarm", self._set_alarm)),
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
        self, task: str, once: Callable[[], Awaitable[None]], server: health.Server | None = None
    ) -> None:
        complaint, pauses, elapsed = None, self._patience.pauses(), self._store.clock.elapsed
        mended_at = elapsed()
        while not self._stopping.is_set():
            try:
                await once()
            except Exception as error:
                if complaint is None and elapsed() >= mended_at:
                    pauses = self._patience.pauses()
                if (cause := _cause_of(error)) != complaint:
                    complaint = cause
                    await self._complain(task, error)
                if server and not isinstance(error, DATABASE_ERRORS):
                    with suppress(*DATABASE_ERRORS):  # every time, since any contact clears it
                        await self._store.run(health.note_trouble, server, cause)
                if not isinstance(error, _FORESEEN):
                    _release(self._catching_up, error)
                await self._rest(pauses.after(error) if server else next(pauses.outage))
                mended_at = elapsed() + _MENDED_AFTER
            else:
                complaint = None

    async def _complain(self, task: str, error: Exception) -> None:
        if isinstance(error, _FORESEEN):
            log.warning("%s Trying again; deadlines wait meanwhile.", _cause_of(error))
        else:
            await tell_of_fault(self._store, task, error)
            self._send_mail.set()

    async def _read(self) -> None:
        try:
            if self._mailbox is None:
                self._mailbox = await Mailbox.open(self._config.imap, self._patience.timeout)
                await self._find_our_place(self._mailbox)
            rest = None
            # Half a round is no success, or a fault in the other half would never back off.
            while rest is None and not self._stopping.is_set():
                self._check_mail.clear()
                waiting = set(self._catching_up)
                rest = await self._rounds.make_one(self._mailbox)
            if rest is not None and not self._stopping.is_set():
                _release(waiting)
                poll = self._config.imap.poll.total_seconds()
                await self._mailbox.wait(self._check_mail, rest, poll)
        except Exception as error:
            connection_lost = not isinstance(error, DATABASE_ERRORS)
            self._rounds.note_a_break(connection_lost)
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

    async def _set_alarm(self) -> None:
        await self._alarm.set(self._rounds.drained_at)
        await self._rest(_ALARM_EVERY_SECONDS)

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


def _cause_of(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, DATABASE_ERRORS):
        return f"Database: {error.orig}."
    return f"A fault in Buzzpost, {type(error).__name__}. The log has the details."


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
