"""Suspending a member whose posts bounce, and telling the hosts of many in one notice."""

import re
from datetime import timedelta

from sqlalchemy import func, select

from bot.audience.members import member_of, set_state
from bot.mail.outbox import tell_hosts, tell_hosts_daily
from bot.store.models import Member, OutboxRow, Urgency
from bot.store.work import Work

_FAILURES, _OVER = 3, timedelta(days=7)
"""A cause that may pass has lasted, once this many posts in a row have failed over this long."""
_BETWEEN_NOTICES = timedelta(hours=1)
_MOST_LISTED = 50
_FAILED = OutboxRow.state.in_(("failed", "bounced"))
# RFC 3463: a bad mailbox or domain, a disabled mailbox, and no route. Microsoft says 5.4.1.
_BAD_ADDRESS = re.compile(r"(?<![\d.])5\.(1\.([01236]|10)|2\.1|4\.[14])(?!\.?\d)")
_NO_SUCH_READER = re.compile(
    r"(user|recipient|mailbox|address|account)\W+(is )?(unknown|not found|unavailable|disabled)"
    r"|(unknown|invalid|no such) (local )?(user|recipient|mailbox|address|account)|no mailbox here"
    r"|does ?n[o']t (exist|have an? +account)|unroute?able address",
    re.I,
)
_MAY_PASS = re.compile(r"^4|\b(full|quota|spam|block\w*|policy|rate|temporar\w+)\b", re.I)


def names_a_bad_address(words: str) -> bool:
    """Rather than a full mailbox or a spam filter, which say nothing of the next post."""
    said = re.sub(r"\S*(@|\.[a-z]{2})\S*", "", words)  # addresses and links may hold any word
    return bool(_BAD_ADDRESS.search(said) or _NO_SUCH_READER.search(said)) and not _MAY_PASS.search(
        said
    )


def note_failure(work: Work, row: OutboxRow, cause: str) -> None:
    """For a member's copy that was refused for good, or bounced."""
    person = work.person_at(row.recipient)
    member = member_of(work, person) if person else None
    if member is None or member.state != "active" or row.written_at < member.changed_at:
        return
    if names_a_bad_address(cause) or _keeps_failing(work, member, row):
        set_state(work, member, "suspended")
        member.bounce, member.unreported = cause, True
    elif row.post_id and _mostly_failed(work, row.post_id):
        tell_hosts_daily(work, "posts_refused", cause=cause)


def _mostly_failed(work: Work, post_id: int) -> bool:
    """Then the fault is likely ours, as when a provider takes our posts for spam."""
    copies = select(func.count(), func.count().filter(_FAILED)).where(OutboxRow.post_id == post_id)
    total, failed = work.db.execute(copies).one()
    return bool(failed >= _FAILURES and failed * 2 >= total)


def _keeps_failing(work: Work, member: Member, row: OutboxRow) -> bool:
    theirs = (OutboxRow.recipient == row.recipient) & (OutboxRow.urgency == Urgency.POST)
    theirs &= (OutboxRow.id <= row.id) & (OutboxRow.written_at >= member.changed_at)
    last_good = select(func.max(OutboxRow.id)).where(theirs, OutboxRow.state == "sent")
    since = select(OutboxRow.written_at).where(theirs, _FAILED)
    failed = work.db.scalars(since.where(OutboxRow.id > (work.db.scalar(last_good) or 0))).all()
    return len(failed) >= _FAILURES and max(failed) - min(failed) >= _OVER


def report_suspensions(work: Work) -> None:
    """The hosts hear of the first at once, and of any others together, an hour later."""
    untold = select(Member).where(Member.unreported).order_by(Member.person_id)
    if not (work.db.scalar(untold.limit(1)) and work.is_first_in(_BETWEEN_NOTICES, "suspensions")):
        return
    members = work.db.scalars(untold).all()
    listed = [
        {"name": each.person.name, "address": each.person.address, "cause": each.bounce}
        for each in members[:_MOST_LISTED]
    ]
    for member in members:
        member.unreported = False
    tell_hosts(work, "suspended", members=listed, count=len(members))
