"""The one guard that decides what is never answered, so that no two robots start a loop."""

import re
from collections.abc import Callable

from bot.mail.machines import is_automatic, is_bounce
from bot.mail.message import Incoming
from bot.phrases import Phrases
from bot.reading.body.limits import Refused
from bot.reading.body.mime import body_of

BOUNCE, LIST_TRAFFIC, NO_SENDER = "a bounce", "list traffic", "no sender"
_OPENING = 400
"""How many characters at the start of a body can show it to be automatic."""

_REPORTS = {
    "multipart/report",
    "message/delivery-status",
    "message/global-delivery-status",
    "message/disposition-notification",
    "message/feedback-report",
}
_REACTIONS = {"text/vnd.google.email-reaction+json", "reaction"}
# A player could type these subjects, so the body must agree.
_AWAY_SUBJECTS = Phrases("""
    out of office, out of the office, ooo, away, vacation, holiday, on leave, annual leave, auto,
    absent, absence, abwesend, fuera de la oficina
""")
_AWAY_WORDS = Phrases("""
    limited access to, no access to, on my return, upon my return, when i return, will respond,
    will reply, will be back, will return, i am currently out, i am currently away,
    i will be out of, urgent matters, immediate assistance, is urgent, your message will be
""")
_PLAYING = Phrases("buzz, cut, picks, discard, stand pat, bet, guess, i pass, my answer, answer is")
_AUTOMATIC_WORDS = re.compile(
    r"^\W*this is an? (automat\w+|auto)[ -]?(generated )?(reply|response)\b(?!,? ?\d)", re.I | re.M
)
_READ_RECEIPT = re.compile(
    r"\s*(your message\s+to:.*\bwas (read|deleted)|this is a (return )?receipt for the)",
    re.I | re.S,
)
_REACTED = re.compile(
    r"[^\n]{0,100}?\s*[^\n]{0,100}\s(reacted to your message:|reacted via gmail"
    r"|hat auf ihre nachricht reagiert:|a réagi à votre message ?:|reaccionó a su mensaje:"
    r"|ha reaccionado a su mensaje:|reagiu à sua mensagem:|ha reagito al (tuo )?messaggio:"
    r"|heeft gereageerd op uw bericht:)",
    re.I,
)


_CHECKS: dict[str, Callable[[Incoming], bool]] = {
    BOUNCE: is_bounce,
    LIST_TRAFFIC: lambda mail: mail.is_list_traffic,
    "automatic mail": is_automatic,
    NO_SENDER: lambda mail: not mail.sender,
}


def _why_by_body(mail: Incoming) -> str | None:
    """For what has no telling header. A mail past the limits is answered, with a refusal."""
    try:
        body = body_of(mail.raw)
    except Refused:
        return None
    above_quote = re.split(r"(?m)^(?:>|From: )", body.text.lstrip()[:_OPENING])[0]
    opening = re.sub(r"[^\S\n]+", " ", above_quote)
    if body.kinds & _REPORTS:
        return BOUNCE
    if body.kinds & _REACTIONS or _REACTED.match(opening):
        return "an emoji reaction"
    if _READ_RECEIPT.match(opening):
        return "a read receipt"
    away = _AWAY_SUBJECTS.opening(mail.subject) and _AWAY_WORDS.within(" ".join(opening.split()))
    seems_automatic = away or _AUTOMATIC_WORDS.search(opening)
    return "automatic mail" if seems_automatic and not _PLAYING.within(opening) else None


def why_ignored(mail: Incoming, *own_addresses: str) -> str | None:
    if re.sub(r"\+[^@]*", "", mail.sender) in own_addresses or mail.sender in own_addresses:
        return "our own mail"
    by_headers = (reason for reason, applies in _CHECKS.items() if applies(mail))
    return next(by_headers, None) or _why_by_body(mail)
