"""When the daemon last reached each mail server, and what has gone wrong since."""

from datetime import datetime, timedelta
from typing import Literal

from bot.store.work import Work

ServerName = Literal["imap", "smtp"]
_NOTED_EVERY = timedelta(seconds=10)  # each note is a write to disk


def last_contact(work: Work, server: ServerName) -> datetime | None:
    at = work.recall(server).get("at")
    return datetime.fromisoformat(at) if at else None


def trouble(work: Work, server: ServerName) -> str | None:
    return work.recall(server).get("trouble")


def down_since(work: Work, server: ServerName) -> datetime | None:
    """When the present trouble was first met."""
    memo = work.recall(server)
    since = memo.get("trouble") and memo.get("since", memo.get("at"))
    return datetime.fromisoformat(since) if since else None


def note_contact(work: Work, server: ServerName, at: datetime) -> None:
    last = last_contact(work, server)
    if trouble(work, server) or not last or abs(at - last) >= _NOTED_EVERY:
        work.remember(server, at=at.isoformat(), trouble=None)


def note_trouble(work: Work, server: ServerName, cause: str) -> None:
    since = (down_since(work, server) or work.now).isoformat()
    work.remember(server, at=work.recall(server).get("at"), trouble=cause, since=since)
