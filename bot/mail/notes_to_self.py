"""Notes that the bot mails itself, so that the mailbox records what a restore must not undo.

A note is signed, since anyone can write in our name. It does not reveal who it is about.
"""

import hashlib
import hmac
import re
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from bot.mail.message import Incoming
from bot.mail.outbox import post
from bot.store.models import Person, Token
from bot.store.work import Work

Kind = Literal["forgotten", "unsubscribed", "subscribed", "left", "restored"]
NOTE = "note_to_self"
_IN_SUBJECT = re.compile(r"(([a-z]+)\.([0-9]{1,18})\.([0-9a-f]{3}))\.([0-9a-f]{32})$")


@dataclass(frozen=True)
class Note:
    kind: str
    person: Person | None
    """None if it is about nobody that this database knows."""


def leave_note(work: Work, kind: Kind, person: Person | None = None) -> None:
    words = f"{kind}.{person.id if person else 0}.{_check(person)}"
    if signature := _signature(work, words):
        facts = {"kind": NOTE, "fields": {"note": f"{words}.{signature}"}}
        post(work, work.config.bot.address, "word", facts)


def note_in(work: Work, mail: Incoming) -> Note | None:
    found = _IN_SUBJECT.search(mail.subject)
    if not found or not hmac.compare_digest(found[5], _signature(work, found[1])):
        return None
    person = work.db.get(Person, int(found[3]))
    return Note(found[2], person if _check(person) == found[4] else None)


def _check(person: Person | None) -> str:
    """A short hash that shows whether an id is still this person's, but reveals no address."""
    return hashlib.sha256(person.address.encode() if person else b"").hexdigest()[:3]


def _signature(work: Work, words: str) -> str:
    """Signs with the first desk token, which only a host has seen and every backup holds."""
    oldest = select(Token.token).filter_by(role="desk").order_by(Token.issued_at, Token.token)
    key = work.db.scalar(oldest.limit(1))
    return hmac.digest(key.encode(), words.encode(), "sha256").hex()[:32] if key else ""
