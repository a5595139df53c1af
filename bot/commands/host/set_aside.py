"""Mail that could not be handled, or worded: listing it, and running it again."""

import re

from sqlalchemy import select

from bot.commands.command import Confirmed, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.commands.recusal import keep_out
from bot.referee.playing_hosts import played_by
from bot.referee.waiting_entries import is_waiting_entry
from bot.store.models import QUEUED, InboxRow, OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json

Rows = dict[str, InboxRow | OutboxRow]

_LISTED = 50


def _rows(work: Work) -> Rows:
    """By the name that the host uses: "in 12" or "out 7"."""
    received = work.db.scalars(select(InboxRow).filter_by(state="set_aside").order_by(InboxRow.id))
    found: Rows = {f"in {row.id}": row for row in received}
    unsent = work.db.scalars(select(OutboxRow).filter_by(state="set_aside").order_by(OutboxRow.id))
    return found | {f"out {row.id}": row for row in unsent}


def _named(order: Order, rows: Rows) -> Rows:
    words = order.words.lower()
    names = [
        f"{way or 'in'} {number}"
        for way, number in re.findall(r"\b(?:(in|out) ?)?(\d{1,9})\b", words)
    ]
    if not rows:
        raise Declined("set_aside", mails=[], more=0)
    if not names and re.fullmatch(r"\W*all\W*(please\W*)?", words):
        return rows
    if not names or not rows.keys() >= set(names):
        raise Declined("which_mail")
    return {name: rows[name] for name in names}


@host_command("set aside", "faults", Who.HOST_IF_CHECKED)
def list_set_aside(work: Work, order: Order) -> Json:
    """A fault's words may quote a move or an answer, so a host who plays does not get them."""
    rows, plays = _rows(work), bool(played_by(work, order.host))
    listed = [
        {
            "name": name,
            "who": row.sender if isinstance(row, InboxRow) else row.recipient,
            "cause": "[hidden]" if plays and not is_waiting_entry(row) else row.note,
        }
        for name, row in list(rows.items())[:_LISTED]
    ]
    return answer("set_aside", mails=listed, more=len(rows) - len(listed))


@host_command("retry", "faults", Who.ANY_HOST)
def retry(work: Work, order: Order) -> Json:
    rows = _named(order, _rows(work))
    for row in rows.values():
        if isinstance(row, InboxRow):
            row.state, row.proof = "new", "mail" if is_waiting_entry(row) else None
        else:
            row.state, row.try_at = QUEUED, work.now
        row.note = None
    return answer("retried", count=len(rows))


@host_command("dismiss", "faults", Who.HOST_IF_CHECKED, confirmed=Confirmed.ALWAYS)
def dismiss(work: Work, order: Order) -> Json:
    """A host who plays drops only waiting entries: any other mail may be a rival's move."""
    rows = _named(order, _rows(work))
    entries: Rows = {name: row for name, row in rows.items() if is_waiting_entry(row)}
    for episode in played_by(work, order.host):
        if not (rows := entries):
            keep_out(work, order, episode)
    order.confirm("dismiss", names=list(rows))
    for row in rows.values():
        row.state = "ignored" if isinstance(row, InboxRow) else "failed"
    return answer("dismissed", count=len(rows))
