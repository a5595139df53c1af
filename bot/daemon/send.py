"""From the outbox table to SMTP. A mail goes at least once, always with the same Message-ID."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import defer, joinedload

from bot.errors import report
from bot.fairness.record import record_to_attach
from bot.mail.inbox import BATCH
from bot.mail.outbox import DESK_TEMPLATES, tell_hosts
from bot.mail.outgoing import NEXT_PART, compose
from bot.mail.smtp.budget import next_to_send
from bot.mail.smtp.client import Refused, Sender
from bot.reading.body.markup import text_of_html
from bot.referee import timers
from bot.referee.health import note_contact
from bot.render.wording import word
from bot.store.database import DATABASE_ERRORS
from bot.store.models import OutboxRow, PausedFor, Urgency
from bot.store.restores import is_recovering
from bot.store.work import Store, Work

log = logging.getLogger("buzzpost")
_FIRST_RETRY, _LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=1)
_GIVE_UP_AFTER = timedelta(days=5)  # as RFC 5321, 4.5.4.1 suggests
_RECORD_EVERY_SECONDS = 0.5
"""What was sent since the last record goes again after a crash."""
_HEAD_START_SECONDS = 0.03
_FOR_RECORDING = (defer(OutboxRow.facts), defer(OutboxRow.text), joinedload(OutboxRow.timer))


@dataclass
class Parcel:
    id: int
    recipient: str
    raw: bytes
    tried_at: datetime | None = None
    refusal: Refused | None = None


class Mailer:
    def __init__(self, store: Store, sender: Sender, stopping: asyncio.Event) -> None:
        self._store = store
        self._sender = sender
        self._stopping = stopping
        self._busy = asyncio.Lock()
        self._unrecorded: list[Parcel] = []

    async def send_all(self) -> None:
        async with self._busy:
            await self._record()
            try:
                parcels: list[Parcel] = []
                while not self._stopping.is_set():
                    if not (parcels := parcels or await self._record_and(_pack)):
                        return
                    parcels = await self._send_and_look_ahead(parcels)
            finally:
                await self._record()

    async def go_first(self) -> None:
        """Wait until what is being sent has gone, but only as long as a nearby server needs."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEAD_START_SECONDS), self._busy:
                pass

    async def _record(self) -> None:
        """If the database fails, this is tried again before anything more is packed."""
        if self._unrecorded:
            await self._record_and(lambda _: [])

    async def _record_and(self, pack: Callable[[Work], list[Parcel]]) -> list[Parcel]:
        """In one transaction, so that SMTP stands idle through none of the referee's."""

        def both(work: Work) -> tuple[int, list[Parcel]]:
            if tried := list(self._unrecorded):
                _record(work, tried)
            return len(tried), pack(work)

        recorded, parcels = await self._store.run(both)
        del self._unrecorded[:recorded]
        return parcels

    async def _send_and_look_ahead(self, parcels: list[Parcel]) -> list[Parcel]:
        """During a backlog, the next batch is packed while this one goes. Returns that one."""
        if len(parcels) < BATCH:
            await self._send(parcels)
            return []
        packing = self._record_and(partial(_pack, on_the_way=[each.id for each in parcels]))
        # A failure to pack must not cut a mail off halfway.
        sent, packed = await asyncio.gather(self._send(parcels), packing, return_exceptions=True)
        if isinstance(sent, BaseException):
            raise sent
        if isinstance(packed, BaseException):
            raise packed
        return packed

    async def _send(self, parcels: Sequence[Parcel]) -> None:
        recorded_at = time.monotonic()
        for parcel in parcels:
            if time.monotonic() - recorded_at > _RECORD_EVERY_SECONDS:
                await self._record()
                recorded_at = time.monotonic()
            if self._stopping.is_set():
                return
            try:
                await self._sender.send(parcel.recipient, parcel.raw)
            except Refused as refusal:
                parcel.refusal = refusal
            parcel.tried_at = self._store.clock.now()
            self._unrecorded.append(parcel)


def _pack(work: Work, on_the_way: Sequence[int] = ()) -> list[Parcel]:
    if is_recovering(work):
        return []
    parcels, rows = [], next_to_send(work, on_the_way)
    if rows:
        work.load_people({row.recipient for row in rows})
    for row in rows:
        try:
            letter = word(work, row)
            keep_words(row, letter.subject, letter.text, letter.html)
            raw = compose(row, work.config.bot, work.now, letter.html, record_to_attach(work, row))
            parcels.append(Parcel(row.id, row.recipient, raw))
        except DATABASE_ERRORS:
            raise
        except Exception as error:
            _give_up(work, row, "unworded", report(error, f"outgoing mail {row.id}"))
    return parcels


def keep_words(row: OutboxRow, subject: str, text: str, html: str | None) -> None:
    """Note what a mail says. Its HTML is kept as the words that a reply would be seen to quote."""
    parts = [text, text_of_html(html)] if html and row.token else [text]
    row.subject = subject
    row.text = NEXT_PART.join(part.replace(NEXT_PART, " ") for part in parts)


def _record(work: Work, parcels: Sequence[Parcel]) -> None:
    tried = {p.id: (p.tried_at, p.refusal) for p in parcels if p.tried_at}
    packed = select(OutboxRow).where(OutboxRow.id.in_(tried)).options(*_FOR_RECORDING)
    rows = work.db.scalars(packed).all()
    timers.load_episodes(work, [row.timer for row in rows if row.timer and not row.timer.due_at])
    for row in rows:
        at, refusal = tried[row.id]
        row.attempts += 1
        if refusal:
            _note_refusal(work, row, refusal)
        else:
            _note_sent(work, row, at)
        if row.template == "farewell" and row.state != "owed":
            work.db.delete(row)  # the last trace of someone who asked to be forgotten
    if tried:
        note_contact(work, "smtp", work.now)


def _note_sent(work: Work, row: OutboxRow, at: datetime) -> None:
    """A reminder or a refusal that we could not send in time costs its reader nothing."""
    row.state, row.sent_at, timer = "sent", at, row.timer
    if timer and timer.due_at is None:
        timers.start(work, timer, at)
    elif (
        timer and timer.due_at and timer.seat and timers.is_a_real_delay(timer, at - row.written_at)
    ):
        timers.give_back(work, timer, timer.due_at - row.written_at)


def _note_refusal(work: Work, row: OutboxRow, refusal: Refused) -> None:
    log.warning("Mail %d was refused with code %d.", row.id, refusal.code)
    if refusal.lasting or (work.now - row.written_at > _GIVE_UP_AFTER and row.attempts > 10):
        _give_up(work, row, "undelivered", str(refusal))
    else:
        wait = _FIRST_RETRY * 2 ** min(row.attempts - 1, 10)
        row.note, row.try_at = str(refusal), work.now + min(wait, _LONGEST_RETRY)


def _give_up(work: Work, row: OutboxRow, notice: PausedFor, cause: str) -> None:
    """A lost question pauses its episode, once, so that the host can act before anyone loses."""
    to_host = row.template in DESK_TEMPLATES
    lost_question = row.timer is not None and row.timer.due_at is None and not to_host
    pauses = lost_question and not _has_paused_before(work, row)
    row.state, row.note = "set_aside" if notice == "unworded" else "failed", cause
    row.try_at = work.now
    if row.timer:
        timers.start(work, row.timer)
    if pauses and row.episode:
        timers.pause(work, row.episode, notice)
    if (
        lost_question
        or row.recipient == work.config.bot.list_address
        or (notice == "unworded" and not to_host)
    ):
        tell_hosts(work, notice, row.episode, recipient=row.recipient, cause=cause, paused=pauses)


def _has_paused_before(work: Work, row: OutboxRow) -> bool:
    failed = select(OutboxRow.id).where(OutboxRow.state.in_(("failed", "set_aside")))
    failed = failed.filter_by(
        recipient=row.recipient, episode_id=row.episode_id, template=row.template
    )
    return work.db.scalar(failed.filter_by(urgency=Urgency.QUESTION).limit(1)) is not None
