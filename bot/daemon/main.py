"""`buzzpost run`: four tasks, which receive, send, schedule and keep the site.

Whatever goes wrong in one after the first start, it waits a while and tries again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from bot.daemon.health import FORESEEN, cause_of, report_failure
from bot.daemon.runner import STOP_GRACE_SECONDS, Runner
from bot.daemon.scheduler import Scheduler
from bot.mail import server_contact
from bot.mail.retries import RetryDelays
from bot.store import single_runs
from bot.store.database import DATABASE_ERRORS
from bot.store.work import Store

_SCHEDULE_EVERY_SECONDS = 1
"""Not by APScheduler's interval, which stalls when the clock is set back, and catches up on every
second when it is set forward. This also notices what `buzzpost host` wrote."""
_SITE_EVERY_SECONDS = 5
_MENDED_AFTER = timedelta(minutes=1)
"""Until then the pauses keep growing, or a server that drops each session would get a flood."""


class Daemon(Runner):
    def __init__(self, store: Store, delays: RetryDelays | None = None) -> None:
        super().__init__(store, delays)
        self._check_mail = asyncio.Event()
        self._scheduler = Scheduler(store, self._check_mail, self._send_mail)
        self._catching_up: set[asyncio.Future[None]] = set()

    async def run(self) -> None:
        """Until `stop`. If it `may_give_up`, a mail server's trouble at the start is raised."""
        try:
            await self._start()
            await self._serve()
        finally:
            self._scheduler.stop()
            await self._disconnect()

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
        await self._update_site()

    async def _start(self) -> None:
        await self._store.run(single_runs.end)
        if self.may_give_up:
            await self._connect()
        self._scheduler.start()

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
            finished, _ = await asyncio.wait(tasks, timeout=STOP_GRACE_SECONDS)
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
            mailbox = self._mailbox or await self._open_mailbox()
            rest = None
            # Return only after a whole cycle, or a fault late in it would never back off.
            while rest is None and not self._stopping.is_set():
                self._check_mail.clear()
                waiting = set(self._catching_up)
                rest = await self._receiver.cycle(mailbox)
            if rest is not None and not self._stopping.is_set():
                _release(waiting)
                poll = self._config.imap.poll.total_seconds()
                await mailbox.wait(self._check_mail, rest, poll)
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
        await self._update_site()
        await self._rest(_SITE_EVERY_SECONDS)

    async def _update_site(self) -> None:
        if self._site:
            await asyncio.to_thread(self._site.update_or_complain)


def _release(waiting: set[asyncio.Future[None]], error: Exception | None = None) -> None:
    for each in [each for each in waiting if not each.done()]:
        if error:
            each.set_exception(error)
        else:
            each.set_result(None)
