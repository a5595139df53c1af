"""The mail that a client sends when its reader presses Unsubscribe. It needs no confirming.

The member's key is the proof, so the mail may be empty, automatic or from any address. The key is
in a header alone, which only a forward as an attachment passes on.
"""

from sqlalchemy import select

from bot.audience.members import set_state
from bot.mail.automatic import is_from_a_mail_system
from bot.mail.message import Incoming
from bot.mail.outbox import person_token, post
from bot.mail.tokens import new_token
from bot.referee.people import people_behind
from bot.store.models import Member
from bot.store.work import Work


def leaver(work: Work, mail: Incoming) -> Member | None:
    """Whose key it has, unless we know its sender as someone else, who was passed a whole post."""
    if not (key := mail.leave_key) or mail.is_list_traffic or _is_a_bounce(mail):
        return None
    member = work.db.scalar(select(Member).filter_by(leave_key=key))
    senders = people_behind(work, mail.sender) if mail.sender else set()
    is_known = senders or mail.sender in work.config.bot.hosts
    return None if member is None or (is_known and member.person not in senders) else member


def _is_a_bounce(mail: Incoming) -> bool:
    """A provider may unsubscribe its user from a no-reply address, with our own subject."""
    return is_from_a_mail_system(mail) and not mail.subject.lower().startswith("unsubscribe")


def leave(work: Work, member: Member, sender: str) -> None:
    """They keep any seat or entry. The one answer goes to them, whoever wrote.

    A key that came from elsewhere is spent, so a forwarded post cannot remove them a second time.
    """
    is_theirs = bool(sender) and member.person in people_behind(work, sender)
    if member.state == "active":
        address, fields = member.person.address, {"watcher": member.watcher, "other": not is_theirs}
        facts = {"kind": "left_by_header", "fields": fields}
        post(work, address, "personal", facts, token=person_token(work, address))
    set_state(work, member, "left")
    if not is_theirs:
        member.leave_key = new_token()
