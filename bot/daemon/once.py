"""`buzzpost run --once`: receives and sends by turns until nothing more is due, and then ends."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import func, select

from bot.daemon.health import FORESEEN, cause_of, report_fault
from bot.daemon.runner import STOP_GRACE_SECONDS, Runner, log
from bot.errors import Outage, Throttled, UserError
from bot.mail import server_contact
from bot.mail.retries import RetryDelays
from bot.referee import timers
from bot.referee.live_play import end_live_play
from bot.store import single_runs
from bot.store.models import QUEUED, OutboxRow
from bot.store.work import Store, Work

_PATIENCE = timedelta(minutes=3)
"""With a mailbox that lets us in and then fails. It is long enough for one bad mail or folder to
be passed over, which the next run, starting its count afresh, would come no nearer to."""


class SingleRun(Runner):
    """Raises `Outage` if it leaves anything for a later run to finish."""

    is_single = True

    def __init__(
        self, store: Store, delays: RetryDelays | None = None, longest_seconds: float = 15 * 60
    ) -> None:
        super().__init__(store, delays)
        self._longest_seconds = longest_seconds

    async def run(self) -> None:
        working = asyncio.create_task(self._do_all_that_is_due())
        stopping = asyncio.create_task(self._stopping.wait())
        try:
            await asyncio.wait(
                [working, stopping],
                timeout=self._longest_seconds,
                return_when=asyncio.FIRST_COMPLETED,
            )
            self.stop()
            await asyncio.wait([working], timeout=STOP_GRACE_SECONDS)
        finally:
            working.cancel()
            stopping.cancel()
            await asyncio.wait([working, stopping])
            await self._disconnect()
        if working.cancelled() or not working.result():
            raise Outage("This run was stopped, or ran out of time. The next will carry on.")
        if queued := await self._store.run(_count_queued):
            raise Outage(
                f"Mail is still queued ({queued:,}), for the sending budget or because it was "
                "refused for now. A later run will send it."
            )
        log.info("All is done. %s", await self._store.run(_when_to_run_again))

    async def _do_all_that_is_due(self) -> bool:
        """Returns False if it was stopped first."""
        try:
            return await self._go_round()
        except FORESEEN:
            raise
        except Exception as error:
            await report_fault(self._store, "reading", error)
            with suppress(Exception):  # the fault may be in the sending itself
                await self._mailer.send_all()
            raise UserError(cause_of(error)) from None

    async def _go_round(self) -> bool:
        await self._store.run(_begin)
        await self._connect()
        await self._send()  # what is left from before, which a deadline may be waiting for
        while not self._stopping.is_set():
            rest = await self._cycle()
            await self._send()
            if rest is None:
                continue
            if self._receiver.deadline_waits:  # for a folder that could not be read
                await self._rest(rest)
            elif not await self._store.run(_is_anything_due):
                if self._site:
                    await asyncio.to_thread(self._site.update)
                return not self._stopping.is_set()
        return False

    async def _cycle(self) -> float | None:
        elapsed, pauses = self._store.clock.elapsed, self._delays.pauses()
        give_up_at = elapsed() + _PATIENCE
        while not self._stopping.is_set():
            mailbox = self._mailbox or await self._open_mailbox()
            try:
                return await self._receiver.cycle(mailbox)
            except UserError as trouble:
                self._receiver.note_failure(connection_lost=True)
                await self._drop_mailbox()
                await self._store.run(server_contact.note_trouble, "imap", str(trouble))
                may_pass = isinstance(trouble, Outage) and not isinstance(trouble, Throttled)
                if not may_pass or elapsed() >= give_up_at:
                    raise
                await self._rest(next(pauses.outage))
        return None

    async def _send(self) -> None:
        async with self._noting_trouble("smtp"):
            await self._mailer.send_all()


def _begin(work: Work) -> None:
    single_runs.begin(work)
    end_live_play(work)


def _is_anything_due(work: Work) -> bool:
    return (due := timers.next_moment(work)) is not None and due <= work.now


def _when_to_run_again(work: Work) -> str:
    again = "Run this again when replies have come"
    if (due := timers.next_moment(work)) is None:
        return f"{again}."
    local = due.astimezone(work.config.bot.zone)
    return f"{again}, and after {local:%d %B, %H:%M %Z}, when something next falls due."


def _count_queued(work: Work) -> int:
    return work.db.execute(select(func.count(OutboxRow.id)).filter_by(state=QUEUED)).scalar_one()
