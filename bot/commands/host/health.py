"""Whether the daemon is healthy, as `status` shows it to a host or a monitor."""

from dataclasses import asdict
from datetime import timedelta

from sqlalchemy import func, select

from bot.mail.inbox import bookmarks, unread_folders
from bot.mail.refusals import lasting_refusals
from bot.mail.server_contact import last_contact, trouble
from bot.referee import timers
from bot.store import single_runs
from bot.store.models import QUEUED, Episode, InboxRow, OutboxRow, Urgency
from bot.store.work import Work
from rules.engine.codec import Json

_SILENT_FOR, _STUCK_FOR = timedelta(minutes=5), timedelta(hours=1)


def health(work: Work, reading: bool = False) -> dict[str, Json]:
    """`reading` means that the daemon is asking, and has read the mailbox but not yet noted it."""

    def count(model: type[InboxRow | OutboxRow], state: str) -> int:
        return work.db.execute(select(func.count(model.id)).filter_by(state=state)).scalar_one()

    imap_trouble, smtp_trouble = None if reading else trouble(work, "imap"), trouble(work, "smtp")
    read_at = work.now if reading else last_contact(work, "imap")
    once = single_runs.are_in_use(work)
    as_of = read_at if once and read_at else work.now  # nothing is expected between single runs
    set_aside = count(InboxRow, "set_aside") + count(OutboxRow, "set_aside")
    waiting = select(func.min(OutboxRow.written_at)).filter_by(state=QUEUED)
    oldest = work.db.scalar(waiting.where(OutboxRow.urgency != Urgency.POST))  # posts may be slow
    halted = select(Episode.id).where(Episode.paused_for != "host").limit(1)
    unread = [{"folder": f or None, "cause": why} for f, why in unread_folders(work).items()]
    passed_over = [
        {"folder": folder, "uid": uid}
        for folder, mark in sorted(bookmarks(work).items())
        for uid in mark.passed_over
    ]
    refused = [asdict(refusal) for refusal in lasting_refusals(work)]
    problems = {
        "not_reading": read_at is None or as_of - read_at > _SILENT_FOR + work.config.imap.poll,
        "imap_trouble": imap_trouble,
        "smtp_trouble": smtp_trouble,
        "mail_refused": refused,
        "mail_stuck": oldest and as_of - oldest > _STUCK_FOR,
        "set_aside": set_aside,
        "unread_folders": unread,
        "passed_over": passed_over,
        "episode_halted": work.db.scalar(halted),
    }
    return {
        "healthy": not any(problems.values()),
        "problems": [name for name, applies in problems.items() if applies],
        "once": once,
        "imap": {"last_contact": read_at, "trouble": imap_trouble},
        "smtp": {"last_contact": last_contact(work, "smtp"), "trouble": smtp_trouble},
        "inbox": count(InboxRow, "new"),
        "outbox": count(OutboxRow, QUEUED),
        "set_aside": set_aside,
        "unread_folders": unread,
        "passed_over": passed_over,
        "refused": refused,
        "next_deadline": timers.next_deadline(work),
    }
