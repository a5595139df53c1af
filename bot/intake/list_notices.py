"""What a mail from the list means: a copy of a post, or word that one did not get through."""

from bot.mail.message import Incoming
from bot.mail.reports import Report
from bot.reading.parsed import ParsedMail

_LIST_ROBOTS = ("{}-bounces", "{}-owner", "{}-request", "{}-admin", "owner-{}", "sympa", "listserv")
_HELD = ("being held", "moderator approval", "for approval", "to the moderator")
_CAUSES = {
    "not_a_member": ("not from a list member", "non-member", "not subscribed", "not a member"),
    "moderated": ("moderated member", "moderated list", "emergency moderation"),
    "too_large": ("maximum size", "too big", "too large"),
    "dmarc": ("dmarc",),
    "moderator": ("rejected by the list moderator",),
}


def is_a_list_post(mail: Incoming) -> bool:
    """Rather than a member's reply to one."""
    return any(map(mail.has, ("list-id", "list-post"))) and not mail.has("in-reply-to")


def failure_in(parsed: ParsedMail, list_address: str) -> tuple[str, str] | None:
    """What became of a post and why, as the macros `list_fate` and `list_fix` know them."""
    mail = parsed.headers
    name, _, domain = list_address.partition("@")
    # Sympa words its own notices as bounces, and they say more than a mail server's.
    if mail.sender not in (f"{robot.format(name)}@{domain}" for robot in _LIST_ROBOTS):
        if not (report := Report(mail)).failed_for(list_address):
            return None
        return "bounced", "limit" if report.is_of_a_sending_limit else "address"
    words = words_of(parsed)
    causes = (cause for cause, phrases in _CAUSES.items() if any(p in words for p in phrases))
    return "held" if any(p in words for p in _HELD) else "refused", next(causes, "unknown")


def words_of(mail: ParsedMail) -> str:
    """Its subject and its own text, unwrapped and in lower case."""
    return " ".join(f"{mail.headers.subject} {mail.body.text}".lower().split())
