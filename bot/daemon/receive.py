"""The receiving cycle: read the mailbox, handle what came, and only then keep the deadlines."""

import asyncio
import time
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import exists, func, select

from bot.daemon.health import report_fault
from bot.fairness.sealing import refill_random_values
from bot.intake.batch import with_files
from bot.intake.list_posts import miss_the_copies
from bot.intake.routing import handle_batch
from bot.mail import server_contact
from bot.mail.imap.client import INBOX, Mailbox
from bot.mail.imap.fetching import FolderReader
from bot.mail.imap.other_folders import FolderScan
from bot.mail.retries import Retries
from bot.referee import outages, timers
from bot.referee.deadlines import act_on_deadlines
from bot.render.digest import post_digest_if_due
from bot.render.round_posts import post_rounds
from bot.store.database import DATABASE_ERRORS
from bot.store.models import UNDER_WAY, Episode, InboxRow
from bot.store.pruning import prune
from bot.store.work import Store, Work

_LIVE_SECONDS = 5
"""The longest rest during a live episode, where a push that was missed must not cost a minute."""
_SHORTEST_REST_SECONDS = 2
"""A faster poll only asks whether INBOX has grown, which needs no cycle."""
_READ_EVERY_SECONDS = 0.3
_CROWDS_TURN_SECONDS = 0.1
"""A player's move and its receipt wait behind a few such turns, however slow the machine."""


class Receiver:
    def __init__(
        self, store: Store, send_mail: asyncio.Event, stopping: asyncio.Event, in_order: bool
    ) -> None:
        """`in_order` has a deadline fall before any later mail is handled, however late we are.

        The caller must then send between cycles, since a deadline waits for its player's mail.
        """
        self._store = store
        self._in_order = in_order
        self._send_mail = send_mail
        self._stopping = stopping
        self._reader = FolderReader(store)
        self._scan = FolderScan(store, self._reader)
        self._retries = Retries(store.clock)
        self._clock_set_at: datetime | None = None
        """What the clock read when `elapsed` was 0, by the last cycle. None after a break."""
        self.drained_at: datetime | None = None
        """All that had arrived in INBOX by then has been handled."""
        self.deadline_waits = False
        """After the last cycle, for a scan of the other folders."""

    def note_failure(self, connection_lost: bool) -> None:
        self._clock_set_at = None
        if connection_lost:
            self._scan.start_over()

    async def cycle(self, mailbox: Mailbox) -> float | None:
        """Returns how long to rest, or None if there is more to do at once."""
        if self._store.config.random_org:
            await asyncio.to_thread(refill_random_values, self._store)
        drained_at, elapsed = self._store.clock.now(), self._store.clock.elapsed()
        scanned_at = self._scan.take_result()
        await self._reader.read(mailbox, INBOX)
        passed = await self._store.run(timers.first_passed) if self._in_order else None
        more = await self._handle_all(mailbox, passed)
        if more and self._stopping.is_set():
            return None
        set_at = drained_at - elapsed
        jump = set_at - self._clock_set_at if self._clock_set_at else None
        handled_to = scanned_at and min(scanned_at, passed or drained_at, drained_at)
        longest_rest, due = await self._store.run(_keep_time, drained_at, jump, handled_to, passed)
        self._clock_set_at, self.drained_at = set_at, drained_at
        self.deadline_waits = due = due or passed is not None
        if not passed:
            await self._do_chores(deadline_waits=due)
        self._send_mail.set()
        rest = self._scan.seconds_to_next(0 if due else longest_rest)
        if rest <= 0 and (due or not scanned_at):
            await self._scan.advance(mailbox, drained_at)
            return None
        return None if more else max(min(longest_rest, rest), 0)

    async def _handle_all(self, mailbox: Mailbox, arrived_by: datetime | None) -> bool:
        """Handles all that has been read, unless it has to stop. Returns whether more is waiting.

        During a flood it reads on, so that a player's move can go ahead of the rest. What it
        reads then may be left to the next cycle, or an endless flood would stop every deadline.
        """
        handle = partial(handle_batch, arrived_by=arrived_by, crowds_turn=_CROWDS_TURN_SECONDS)
        more, read_at, began_with = True, time.monotonic(), None
        while more and not self._stopping.is_set():
            more = await with_files(self._store, handle)
            self._send_mail.set()
            if more and time.monotonic() - read_at > _READ_EVERY_SECONDS:
                oldest, newest, is_a_flood = await self._store.run(_backlog)
                if oldest > (began_with := began_with or newest):
                    break
                if is_a_flood:
                    await self._reader.read(mailbox, INBOX)
                read_at = time.monotonic()
        return more

    async def _do_chores(self, deadline_waits: bool) -> None:
        """A fault in one would come again at every start, so it stops nothing else."""
        chores = {"round_posts": post_rounds, "list_watch": miss_the_copies, "pruning": prune}
        if not deadline_waits:
            chores["digest"] = post_digest_if_due
        for name, chore in chores.items():
            if self._retries.is_resting(name):
                continue
            try:
                await self._store.run(chore)
            except DATABASE_ERRORS:
                raise
            except Exception as error:
                self._retries.note(name)
                await report_fault(self._store, name, error)
            else:
                self._retries.clear(name)


def _backlog(work: Work) -> tuple[int, int, bool]:
    """The ids of the first and last unhandled mail, and whether all of it is mail that can wait."""
    ends = select(
        func.min(InboxRow.id), func.max(InboxRow.id), func.count().filter(~InboxRow.stranger)
    )
    first, last, prompt = work.db.execute(ends.where(InboxRow.state == "new")).one()
    return first or 0, last or 0, not prompt


def _keep_time(
    work: Work,
    drained_at: datetime,
    jump: timedelta | None,
    handled_to: datetime | None,
    passed: datetime | None,
) -> tuple[float, bool]:
    """Returns the longest rest, and whether a deadline waits for a scan of the other folders.

    `jump` is how far the clock has been set since the last cycle, or None after a break.
    All mail that had come to any folder by `handled_to` has been handled. Mail that came after
    the deadline `passed` still waits.
    """
    if jump is not None:
        outages.after_a_jump(work, drained_at, jump)
    elif last := server_contact.last_contact(work, "imap"):
        outages.after_a_break(work, last, drained_at, server_contact.down_since(work, "imap"))
    if handled_to:
        act_on_deadlines(work, handled_to, remind=not passed)
    next_moment = timers.next_moment(work)
    server_contact.note_contact(work, "imap", drained_at)
    return _longest_rest(work), next_moment is not None and next_moment <= work.now


def _longest_rest(work: Work) -> float:
    usual = max(work.config.imap.poll.total_seconds(), _SHORTEST_REST_SECONDS)
    live = select(exists().where(Episode.live, Episode.phase.in_(UNDER_WAY)))
    return _LIVE_SECONDS if usual > _LIVE_SECONDS and work.db.scalar(live) else usual
