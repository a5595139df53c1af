"""What the daemon says when one of its tasks fails: in the log, in `status` and to the hosts."""

import logging

from bot.errors import UserError, report
from bot.mail.outbox import tell_hosts_daily
from bot.store.database import DATABASE_ERRORS
from bot.store.work import Store

FORESEEN = (UserError, *DATABASE_ERRORS)
"""A server or the database is at fault. Any other exception is a fault of our own."""


def cause_of(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, DATABASE_ERRORS):
        return f"Database: {error.orig}."
    return f"A fault in Buzzpost, {type(error).__name__}. The log has the details."


async def report_failure(store: Store, task: str, error: Exception) -> None:
    if isinstance(error, FORESEEN):
        log = logging.getLogger("buzzpost")
        log.warning("%s Trying again; deadlines wait meanwhile.", cause_of(error))
    else:
        await report_fault(store, task, error)


async def report_fault(store: Store, task: str, error: Exception) -> None:
    """Logs a fault of our own, outside any one mail or episode, and tells the hosts."""
    cause = report(error, f"the {task} task")
    try:
        await store.run(tell_hosts_daily, "task_failed", task, task=task, cause=cause)
    except Exception as another:
        report(another, "telling the host")
