"""Whether the direct members have outgrown the mailbox's sending budget."""

from datetime import timedelta

from sqlalchemy import func, select

from bot.audience.members import count_readers
from bot.mail.outbox import tell_hosts
from bot.mail.smtp.budget import wait_for_posts
from bot.store.models import QUEUED, OutboxRow, Urgency
from bot.store.work import Work

TOO_SLOW = timedelta(hours=1)
_BETWEEN_WARNINGS = timedelta(days=7)


def warn_if_outgrown(work: Work) -> None:
    """Goes by the copies that are waiting, so that several posts in a day count together."""
    held = select(func.count(OutboxRow.id)).filter_by(state=QUEUED, urgency=Urgency.POST)
    if not (waiting := work.db.scalar(held.filter_by(attempts=0))):
        return
    wait = wait_for_posts(work, waiting)
    if wait >= TOO_SLOW and work.is_first_in(_BETWEEN_WARNINGS, "outgrown"):
        members, limits = count_readers(work, "digest"), work.config.delivery.model_dump()
        about = {"members": members, "waiting": waiting, "limits": limits}
        tell_hosts(work, "outgrown", None, seconds=int(wait.total_seconds()), **about)
