"""Holds a mail that has just been handled to the daily caps of bot/mail/caps.py."""

from sqlalchemy import delete

from bot.mail import caps
from bot.mail.outbox import post, tell_hosts_daily
from bot.referee.people import find_person
from bot.referee.reply import Handled, Reply
from bot.referee.waiting_entries import keep_for_the_host
from bot.store.models import QUEUED, InboxRow, OutboxRow, Token
from bot.store.work import Work


class PastTheCap(Exception):
    """Undoes our answer, and whatever the mail did."""

    def __init__(self, handled: Handled, of_strangers: bool) -> None:
        self.handled, self.of_strangers = handled, of_strangers


def keep_within_the_caps(work: Work, reply: Reply, handled: Handled) -> None:
    row = reply.row
    if caps.strangers_are_past_the_cap(work, row):
        raise PastTheCap(handled, of_strangers=True)
    if handled is Handled.OBEYED and row.proof == "mail":
        if caps.sender_is_past_the_cap(work, row, times=2):
            _drop_our_answer(work, reply)  # the command stands, but a robot's loop ends
    elif handled is not Handled.PLAYED and caps.sender_is_past_the_cap(work, row):
        raise PastTheCap(handled, of_strangers=False)


def _drop_our_answer(work: Work, reply: Reply) -> None:
    ours = delete(OutboxRow).filter_by(recipient=reply.sender, state=QUEUED, written_at=work.now)
    answering = OutboxRow.in_reply_to == (reply.mail.message_id or "")
    work.db.execute(ours.where((OutboxRow.template == "personal") | answering))


def note_the_cap(work: Work, row: InboxRow, token: Token | None, past: PastTheCap) -> None:
    """For a mail that has been undone."""
    row.state, row.note = "ignored", "past the daily cap"
    if token and token.episode and past.handled is Handled.PLAYED:
        keep_for_the_host(work, row, token.episode)
    elif past.of_strangers:
        tell_hosts_daily(work, "flood", limit=caps.STRANGERS_PER_DAY)
    elif (person := find_person(work, row.sender)) and work.is_first_today(f"capped {person.id}"):
        facts = {"kind": "capped", "fields": {"limit": caps.UNHELPFUL_PER_DAY}}
        post(work, person.address, "word", facts)
