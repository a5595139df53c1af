"""From the outbox table to SMTP. A mail goes at least once, always with the same Message-ID."""

import asyncio
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from bot.audience.capacity import warn_if_outgrown
from bot.audience.copies import drop_unwanted
from bot.audience.suspension import note_failure, report_suspensions
from bot.daemon.wording import BatchWriter
from bot.mail.outbox import DESK_TEMPLATES, tell_hosts
from bot.mail.server_contact import note_contact
from bot.mail.smtp.budget import next_to_send
from bot.mail.smtp.client import MailRefused, Sender
from bot.referee import deferred_mail, timers
from bot.referee.episodes import load_seats
from bot.referee.post_deadlines import is_stated_in_a_post, start_deadlines
from bot.store.database import report_unless_outage
from bot.store.models import QUEUED, RENDER_FAILED, OutboxRow, PausedFor, Urgency
from bot.store.restores import is_recovering
from bot.store.work import Store, Work

log = logging.getLogger("buzzpost")
_FIRST_RETRY, _LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=1)
_GIVE_UP_AFTER = timedelta(days=5)  # as RFC 5321, 4.5.4.1 suggests
_RECORD_EVERY_SECONDS = 0.5
"""What was sent since the last record goes again after a crash."""
_CROWDS_TURN_SECONDS = 0.2
"""Then we look again for a player's mail, which goes ahead of a crowd's and of a post's copies."""


@dataclass(frozen=True)
class Outgoing:
    """An outbox row's mail, ready for SMTP."""

    id: int
    recipient: str
    raw: bytes
    can_wait: bool


@dataclass(frozen=True)
class Attempt:
    id: int
    at: datetime
    refusal: MailRefused | None


class Mailer:
    def __init__(self, store: Store, sender: Sender, stopping: asyncio.Event) -> None:
        self._store = store
        self._sender = sender
        self._stopping = stopping
        self._busy = asyncio.Lock()
        self._unrecorded: list[Attempt] = []

    async def send_all(self) -> None:
        async with self._busy:
            await self._record()
            try:
                while not self._stopping.is_set() and (mails := await self._store.run(_next_batch)):
                    await self._send(mails)
                    await self._record()
            finally:
                await self._record()

    async def _record(self) -> None:
        """If the database fails, this is tried again before anything more is sent."""
        if self._unrecorded:
            await self._store.run(_record, self._unrecorded)
            self._unrecorded = []

    async def _send(self, mails: Sequence[Outgoing]) -> None:
        recorded_at = began = time.monotonic()
        for mail in mails:
            has_had_its_turn = time.monotonic() - began > _CROWDS_TURN_SECONDS
            if mail.can_wait and has_had_its_turn and mail is not mails[0]:
                return
            if time.monotonic() - recorded_at > _RECORD_EVERY_SECONDS:
                await self._record()
                recorded_at = time.monotonic()
            if self._stopping.is_set():
                return
            refusal = None
            try:
                await self._sender.send(mail.recipient, mail.raw)
            except MailRefused as error:
                refusal = error
            self._unrecorded.append(Attempt(mail.id, self._store.clock.now(), refusal))


def _next_batch(work: Work) -> list[Outgoing]:
    if is_recovering(work):
        return []
    deferred_mail.write_some(work)
    rows, mails = _due(work), []
    if not rows:
        deferred_mail.start_deadlines(work)
        start_deadlines(work)
        report_suspensions(work)
        warn_if_outgrown(work)
        rows = _due(work)
    load_seats(work, [row.episode for row in rows])
    writer = BatchWriter(work, rows)
    for row in rows:
        try:
            can_wait = row.urgency >= Urgency.CROWD
            mails.append(Outgoing(row.id, row.recipient, writer.write(row), can_wait))
        except Exception as error:
            cause = report_unless_outage(error, f"outgoing mail {row.id}")
            _give_up(work, row, RENDER_FAILED, cause)
    return mails


def _due(work: Work) -> list[OutboxRow]:
    while drop_unwanted(work, rows := next_to_send(work)):
        pass
    return rows


def _record(work: Work, attempts: Sequence[Attempt]) -> None:
    by_id = {attempt.id: attempt for attempt in attempts}
    tried = select(OutboxRow).where(OutboxRow.id.in_(by_id)).options(selectinload(OutboxRow.timer))
    for row in (rows := work.db.scalars(tried).all()):
        attempt = by_id[row.id]
        row.attempts += 1
        if attempt.refusal:
            _note_refusal(work, row, attempt.refusal)
        else:
            _note_sent(work, row, attempt.at)
        if row.template == "farewell" and row.state != QUEUED:
            work.db.delete(row)  # the last trace of someone who asked to be forgotten
    if any(row.post_id for row in rows):
        start_deadlines(work)
    note_contact(work, "smtp", work.now)


def _note_sent(work: Work, row: OutboxRow, at: datetime) -> None:
    """A reminder or a refusal that we could not send in time costs its reader nothing."""
    row.sent_at, timer = at, row.timer
    if row.state != "bounced":  # a bounce can come before the sending is recorded
        row.state = "sent"
    if timer and _starts_its_clock(work, row):
        timers.start(work, timer, at)
    elif (
        timer and timer.due_at and timer.seat and timers.is_a_real_delay(timer, at - row.written_at)
    ):
        timers.give_back(work, timer, timer.due_at - row.written_at)


def _starts_its_clock(work: Work, row: OutboxRow) -> bool:
    timer = row.timer
    return timer is not None and timer.due_at is None and not is_stated_in_a_post(work, timer)


def _note_refusal(work: Work, row: OutboxRow, refusal: MailRefused) -> None:
    log.warning("Mail %d was refused with code %d.", row.id, refusal.code)
    if refusal.lasting or (work.now - row.written_at > _GIVE_UP_AFTER and row.attempts > 10):
        _give_up(work, row, "undelivered", str(refusal))
        if row.is_for_a_member:
            note_failure(work, row, str(refusal))
    else:
        wait = _FIRST_RETRY * 2 ** min(row.attempts - 1, 10)
        row.note, row.try_at = str(refusal), work.now + min(wait, _LONGEST_RETRY)


def _give_up(work: Work, row: OutboxRow, notice: PausedFor, cause: str) -> None:
    """A lost question pauses its episode, once, so that the host can act before anyone loses."""
    to_host = row.template in DESK_TEMPLATES
    starts_clock = _starts_its_clock(work, row)
    lost_call = row.post is not None and row.timer is not None and row.timer.due_at is None
    lost_question = lost_call or (starts_clock and not to_host)
    pauses = lost_question and not _has_paused_before(work, row)
    row.state, row.note = "set_aside" if notice == RENDER_FAILED else "failed", cause
    row.try_at = work.now
    if row.is_for_a_member and notice == RENDER_FAILED:
        _report_broken_post(work, row, cause)
        return
    if row.timer and starts_clock:
        timers.start(work, row.timer)
    if pauses and row.episode:
        timers.pause(work, row.episode, notice)
    if (
        lost_question
        or row.recipient == work.config.bot.list_address
        or (notice == RENDER_FAILED and not to_host)
    ):
        tell_hosts(work, notice, row.episode, recipient=row.recipient, cause=cause, paused=pauses)


def _report_broken_post(work: Work, row: OutboxRow, cause: str) -> None:
    """Every member's copy fails alike, and the hosts hear of it once."""
    if work.is_first_today(f"{RENDER_FAILED} {row.template} {row.post_id}"):
        timer = row.post.timer if row.post else None
        if timer and timer.due_at is None:
            timers.pause(work, timer.episode, RENDER_FAILED)
        about = {"recipient": "the members", "paused": bool(timer and timer.episode.paused_at)}
        tell_hosts(work, RENDER_FAILED, row.episode, cause=cause, **about)


def _has_paused_before(work: Work, row: OutboxRow) -> bool:
    failed = select(OutboxRow.id).where(OutboxRow.state.in_(("failed", "set_aside")))
    failed = failed.filter_by(
        recipient=row.recipient, episode_id=row.episode_id, template=row.template
    )
    return work.db.scalar(failed.filter_by(urgency=Urgency.QUESTION).limit(1)) is not None
