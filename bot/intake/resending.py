"""Queuing a mail again, when our provider took it and then bounced it over a sending limit.

Whoever got a mail can forge such a bounce. So a mail goes again at most seven times, and the clock
of one step waits for only so long.
"""

from datetime import timedelta

from sqlalchemy import select

from bot.intake.list_posts import is_a_list_post
from bot.mail.bounce_reports import Report
from bot.mail.message import Incoming
from bot.mail.outbox import tell_hosts_daily
from bot.referee import timers
from bot.store.models import QUEUED, InboxRow, OutboxRow, Token, Urgency
from bot.store.work import Work

# Gmail and Microsoft count over a rolling day.
_FIRST_WAIT, _LONGEST_WAIT = timedelta(hours=1), timedelta(hours=12)
_GIVE_UP_AFTER = timedelta(days=2)
_KEPT = """message_id recipient in_reply_to token episode timer template facts urgency
    written_at subject text post text_checksum""".split()


def send_again(work: Work, report: Report) -> bool:
    """Returns whether the mail is now queued."""
    row = bounced_mail(work, report)
    if row is None or not row.all_facts:  # they are erased when anyone asks to be forgotten
        return False
    if _has_had_its_chances(work, row) or _has_reached_the_list(work, row):
        return False
    if not _is_waiting(work, row):
        _stop_its_clock(work, _queue_again(work, row, report.cause))
        tell_hosts_daily(work, "sending_limit", cause=report.cause)  # it may well bounce too
    return True


def bounced_mail(work: Work, report: Report) -> OutboxRow | None:
    """By its Message-ID or, where the provider has replaced that, the latest with its token."""
    worded = select(OutboxRow).where(OutboxRow.subject.is_not(None))
    mails = worded.where(OutboxRow.state.in_(("sent", QUEUED))).order_by(OutboxRow.id.desc())
    if report.message_ids:
        return work.db.scalar(mails.where(OutboxRow.message_id.in_(report.message_ids)).limit(1))
    alike = mails.where(OutboxRow.token.in_(report.tokens(work.config.bot.address)))
    return min(work.db.scalars(alike), key=lambda row: _is_waiting(work, row), default=None)


def _is_waiting(work: Work, row: OutboxRow) -> bool:
    return row.state == QUEUED and row.attempts > 0 and row.try_at > work.now


def _has_had_its_chances(work: Work, row: OutboxRow) -> bool:
    """A player can always get a fresh mail, so the age of their step's token counts too."""
    token = work.db.get(Token, row.token) if row.token else None
    if token and row.timer and work.now - token.issued_at > row.timer.allowed + _GIVE_UP_AFTER:
        return True
    return work.now - row.written_at > _GIVE_UP_AFTER


def _has_reached_the_list(work: Work, row: OutboxRow) -> bool:
    """Then our own copy shows that the bounce is forged, as any subscriber's could be."""
    if row.recipient != work.config.bot.list_address:
        return False
    lately = select(InboxRow.raw).where(InboxRow.arrived_at > row.written_at - _FIRST_WAIT)
    naming = (raw for raw in work.db.scalars(lately) if row.message_id.encode() in raw)
    return any(is_a_list_post(Incoming(raw)) for raw in naming)


def _queue_again(work: Work, row: OutboxRow, cause: str) -> OutboxRow:
    """In a new row, since the mailer may have yet to record this one as sent."""
    wait = min(max(2 * (work.now - row.written_at), _FIRST_WAIT), _LONGEST_WAIT)
    again = OutboxRow(**{name: getattr(row, name) for name in _KEPT})
    again.attempts, again.try_at, again.note = row.attempts + 1, work.now + wait, cause
    work.add(again)
    work.db.delete(row)
    return again


def _stop_its_clock(work: Work, row: OutboxRow) -> None:
    """A question's clock starts afresh when it goes, unless it has been given longer than that."""
    timer = row.post.timer if row.post else row.timer
    starts_it = row.urgency == Urgency.QUESTION or row.is_for_a_member
    if timer is None or timer.due_at is None or not starts_it:
        return
    if timer.due_at <= timers.due_if_started(work, timer, row.try_at):
        timer.due_at = timer.remind_at = None
