"""Entries past the daily cap on strangers. They are set aside until the host lets them in."""

from sqlalchemy import ColumnElement, exists, select, update

from bot.mail import caps
from bot.mail.outbox import tell_hosts
from bot.referee import timers
from bot.store.models import Episode, InboxRow, OutboxRow
from bot.store.work import Work

_WHY = "an entry from a new address, past the daily cap, to"


def _note(episode: Episode) -> str:
    return f"{_WHY} {episode.billing}"


def _waiting(episode: Episode) -> ColumnElement[bool]:
    return (InboxRow.state == "set_aside") & (InboxRow.note == _note(episode))


def is_waiting_entry(row: InboxRow | OutboxRow) -> bool:
    return isinstance(row, InboxRow) and (row.note or "").startswith(_WHY)


def keep_for_the_host(work: Work, row: InboxRow, episode: Episode) -> None:
    """Sets an entry aside. For the first, tells the host, and leaves them time to let it in."""
    if not work.db.scalar(select(exists().where(_waiting(episode)))):
        timer = timers.entry_timer(episode)
        if timer and timer.due_at:
            timer.due_at = max(timer.due_at, work.now + timers.times(work, episode).ruling)
        due = timer and timer.due_at
        tell_hosts(work, "entries_wait", episode, limit=caps.STRANGERS_PER_DAY, due=due)
    row.state, row.note = "set_aside", _note(episode)


def drop_waiting_entries(work: Work, episode: Episode) -> None:
    """Discards them, once the episode takes no more entries."""
    work.db.execute(update(InboxRow).where(_waiting(episode)).values(state="ignored"))
