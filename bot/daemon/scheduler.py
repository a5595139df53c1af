"""Wakes the daemon's tasks when something falls due. What is due lives in the database."""

import asyncio
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy import exists, select

from bot.mail.retries import FIRST_REST
from bot.mail.smtp.budget import next_attempt
from bot.referee import timers
from bot.render.digest import next_digest
from bot.store.models import InboxRow
from bot.store.work import Store, Work


class Scheduler:
    def __init__(self, store: Store, check_mail: asyncio.Event, send_mail: asyncio.Event) -> None:
        self._store = store
        self._events = {"check": check_mail, "send": send_mail}
        self._jobs = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})

    def start(self) -> None:
        self._jobs.start()

    def stop(self) -> None:
        if self._jobs.running:
            self._jobs.shutdown(wait=False)

    async def update(self, last_cycle: datetime | None) -> None:
        check_at, send_at = await self._store.run(_what_is_next)
        if last_cycle and check_at <= last_cycle:
            # That cycle saw it and could not act. Waking it again at once would spin.
            check_at = last_cycle + FIRST_REST
        for (name, event), due in zip(self._events.items(), (check_at, send_at), strict=True):
            if due:
                at = datetime.now(UTC) + (due - self._store.clock.now())
                self._jobs.add_job(
                    _wake, "date", [event], run_date=at, id=name, replace_existing=True
                )


def _what_is_next(work: Work) -> tuple[datetime, datetime | None]:
    """When the receiver next has something to do, and when the mailer has."""
    if work.db.scalar(select(exists().where(InboxRow.state == "new"))):
        return work.now, next_attempt(work)
    digest = next_digest(work)
    return min(timers.next_moment(work) or digest, digest), next_attempt(work)


async def _wake(event: asyncio.Event) -> None:
    event.set()
