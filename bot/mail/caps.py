"""The daily caps on our answers, which end a loop with a robot and a flood in forged names.

Mail that anyone could have forged is counted apart, so it never uses up its victim's answers.
"""

from datetime import timedelta

from sqlalchemy import ColumnElement, exists, func, select

from bot.mail.authentication import passes_dmarc
from bot.mail.message import Incoming
from bot.store.models import Episode, InboxRow, OutboxRow, Person, Proof, SeatRow, Token
from bot.store.work import Work

UNHELPFUL_PER_DAY = 15
"""Answers to one sender's mail that played nothing. As many again are kept for commands."""
STRANGERS_PER_DAY = 100
"""Answers to addresses that have never proved themselves, all together."""
PASSED_ON_PER_DAY = 10
"""One sender's mails that go on to the hosts. Strangers, all together, have twice as many."""
TOLD_PER_DAY = 15
"""The hosts' mails that go on to one person."""


def proof_of(work: Work, mail: Incoming, person: Person | None, token: Token | None) -> Proof:
    """`token` is one that the sender may use."""
    bot = work.config.bot
    direct = not mail.is_list_traffic and mail.sender != bot.list_address
    if (token and token.address) or (direct and passes_dmarc(mail, bot.trusted_receiver)):
        return "mail"
    known = mail.sender in bot.hosts or (person and (person.proved or _has_played(work, person)))
    return "address" if known else "none"


def _has_played(work: Work, person: Person) -> bool:
    """A seat in a crowd shows nothing: one reply in anybody's name takes it."""
    theirs = (SeatRow.person_id == person.id) & (SeatRow.episode_id == Episode.id)
    return bool(work.db.scalar(select(exists().where(theirs, ~Episode.crowd))))


def strangers_are_past_the_cap(work: Work, row: InboxRow) -> bool:
    if row.proof != "none":
        return False
    return _lately(work, row, InboxRow.proof == "none") >= STRANGERS_PER_DAY


def sender_is_past_the_cap(work: Work, row: InboxRow, times: int = 1) -> bool:
    theirs = _counting_against(row) & (InboxRow.state == "unhelpful")
    return _lately(work, row, theirs) >= UNHELPFUL_PER_DAY * times


def has_passed_on_enough(work: Work, row: InboxRow) -> bool:
    strangers = (InboxRow.proof == "none") & InboxRow.passed_on
    if row.proof == "none" and _lately(work, row, strangers) >= 2 * PASSED_ON_PER_DAY:
        return True
    return _lately(work, row, _counting_against(row) & InboxRow.passed_on) >= PASSED_ON_PER_DAY


def has_been_told_enough(work: Work, person: Person) -> bool:
    theirs = (OutboxRow.recipient == person.address) & (OutboxRow.template == "from_host")
    lately = select(func.count()).where(theirs, OutboxRow.written_at > work.now - timedelta(days=1))
    return work.db.execute(lately).scalar_one() >= TOLD_PER_DAY


def _counting_against(row: InboxRow) -> ColumnElement[bool]:
    theirs = InboxRow.sender == row.sender
    return theirs & (InboxRow.proof == "mail") if row.proof == "mail" else theirs


def _lately(work: Work, row: InboxRow, which: ColumnElement[bool]) -> int:
    earlier = (InboxRow.arrived_at > row.arrived_at - timedelta(days=1)) & (InboxRow.id != row.id)
    return work.db.execute(select(func.count()).where(which, earlier)).scalar_one()
