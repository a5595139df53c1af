"""What the daemon notes of its own health, and what a host or a monitor is shown."""

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import func, select

from bot.mail.inbox import bookmarks, unread_folders
from bot.mail.refusals import lasting_refusals
from bot.referee import timers
from bot.store.models import Episode, InboxRow, OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json

Server = Literal["imap", "smtp"]
_NOTED_EVERY = timedelta(seconds=10)  # each note is a write to disk
_SILENT_FOR, _STUCK_FOR = timedelta(minutes=5), timedelta(hours=1)


def last_contact(work: Work, server: Server) -> datetime | None:
    at = (work.recall(server) or {}).get("at")
    return datetime.fromisoformat(at) if at else None


def note_contact(work: Work, server: Server, at: datetime) -> None:
    noted = work.recall(server) or {"at": None, "trouble": None}
    recent = noted["at"] and abs(at - datetime.fromisoformat(noted["at"])) < _NOTED_EVERY
    if noted["trouble"] or not recent:
        work.remember(server, at=at.isoformat(), trouble=None)


def note_trouble(work: Work, server: Server, cause: str) -> None:
    work.remember(server, at=(work.recall(server) or {}).get("at"), trouble=cause)


def health(work: Work, reading: bool = False) -> dict[str, Json]:
    """`reading` is for the daemon as it reads the mailbox, which it notes only after the round."""

    def count(model: type[InboxRow | OutboxRow], state: str) -> int:
        return work.db.execute(select(func.count(model.id)).filter_by(state=state)).scalar_one()

    servers = {
        name: work.recall(name) or {"at": None, "trouble": None} for name in ("imap", "smtp")
    }
    if reading:
        servers["imap"] = {"trouble": None}
    read_at = work.now if reading else last_contact(work, "imap")
    set_aside = count(InboxRow, "set_aside") + count(OutboxRow, "set_aside")
    oldest = work.db.scalar(select(func.min(OutboxRow.written_at)).filter_by(state="owed"))
    halted = select(Episode.id).where(Episode.paused_for != "host").limit(1)
    unread = [{"folder": f or None, "cause": why} for f, why in unread_folders(work).items()]
    passed_over = [
        {"folder": folder, "uid": uid}
        for folder, mark in sorted(bookmarks(work).items())
        for uid in mark.passed_over
    ]
    refused = [asdict(refusal) for refusal in lasting_refusals(work)]
    problems = {
        "not_reading": read_at is None or work.now - read_at > _SILENT_FOR + work.config.imap.poll,
        "imap_trouble": servers["imap"]["trouble"],
        "smtp_trouble": servers["smtp"]["trouble"],
        "mail_refused": refused,
        "mail_stuck": oldest and work.now - oldest > _STUCK_FOR,
        "set_aside": set_aside,
        "unread_folders": unread,
        "passed_over": passed_over,
        "episode_halted": work.db.scalar(halted),
    }
    return {
        "healthy": not any(problems.values()),
        "problems": [name for name, applies in problems.items() if applies],
        "imap": {"last_contact": read_at, "trouble": servers["imap"]["trouble"]},
        "smtp": {"last_contact": last_contact(work, "smtp"), "trouble": servers["smtp"]["trouble"]},
        "inbox": count(InboxRow, "new"),
        "outbox": count(OutboxRow, "owed"),
        "set_aside": set_aside,
        "unread_folders": unread,
        "passed_over": passed_over,
        "refused": refused,
        "next_deadline": timers.next_deadline(work),
    }
