"""Lists the recipients that mail is not reaching, for the health report."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import aliased

from bot.mail.retries import TRIES
from bot.store.models import QUEUED, OutboxRow, Person, Urgency
from bot.store.work import Work

_SHOWN_FOR = timedelta(days=1)
_MOST_SHOWN = 10


@dataclass(frozen=True)
class Refusal:
    recipient: str
    cause: str
    """In the server's words."""
    retrying: bool


def lasting_refusals(work: Work) -> list[Refusal]:
    """The latest refusal for each recipient, newest first, apart from members' posts."""
    lasting = (OutboxRow.attempts >= TRIES) | ~OutboxRow.note.startswith("4")
    latest = select(func.max(OutboxRow.id)).group_by(OutboxRow.recipient)
    latest = latest.where(((OutboxRow.state == QUEUED) & lasting) | _still_stands(work))
    latest = latest.where(OutboxRow.urgency != Urgency.POST)
    rows = select(OutboxRow.recipient, OutboxRow.note, OutboxRow.state)
    rows = rows.where(OutboxRow.id.in_(latest)).order_by(OutboxRow.id.desc()).limit(_MOST_SHOWN)
    return [Refusal(to, note or "", state == QUEUED) for to, note, state in work.db.execute(rows)]


def _still_stands(work: Work) -> ColumnElement[bool]:
    """Failures with no mail sent since; or, for a day, none sent to that known recipient."""
    bot, later = work.config.bot, aliased(OutboxRow)
    at = func.coalesce(OutboxRow.sent_at, OutboxRow.try_at)
    any_since = exists().where(later.state == "sent", later.sent_at > at)
    theirs_since = any_since.where(later.recipient == OutboxRow.recipient)
    ours = OutboxRow.recipient.in_(bot.usual_recipients)
    known = ours | OutboxRow.recipient.in_(select(Person.address))
    recent = known & (at > work.now - _SHOWN_FOR) & ~theirs_since
    return OutboxRow.state.in_(("failed", "bounced")) & (~any_since | recent)
