"""Decides which mail plays nothing and is not answered, so that no two robots start a loop."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from bot.mail.authentication import fails_dmarc
from bot.mail.automatic import is_automatic, is_bounce
from bot.mail.tokens import reaches
from bot.phrases import Phrases
from bot.reading.parsed import ParsedMail

if TYPE_CHECKING:  # `buzzpost read` screens a mail, and has no config
    from bot.config import Bot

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


class Screened(StrEnum):
    """Why a mail was screened out. The value is stored as its note."""

    OUR_OWN = "our own mail"
    BOUNCE = "a bounce"
    LIST_TRAFFIC = "list traffic"
    AUTOMATIC = "automatic mail"
    NO_SENDER = "no sender"
    REACTION = "an emoji reaction"
    READ_RECEIPT = "a read receipt"
    BANNED = "banned"
    FORGED = "a forged sender"


@dataclass(frozen=True)
class _Suspect:
    mail: ParsedMail
    bot: "Bot | None"
    is_banned: bool

    @cached_property
    def opening(self) -> str:
        """The start of the body, down to any quote."""
        above_quote = re.split(r"(?m)^(?:>|From: )", self.mail.body.text.lstrip()[:_OPENING])[0]
        return re.sub(r"[^\S\n]+", " ", above_quote)


def _is_our_own(it: _Suspect) -> bool:
    ours = (it.bot.address, it.bot.list_address) if it.bot else ()
    return any(reaches(it.mail.headers.sender, address) for address in ours if address)


def _is_a_reaction(it: _Suspect) -> bool:
    return bool(it.mail.body.kinds & _REACTIONS or _REACTED.match(it.opening))


def _reads_as_automatic(it: _Suspect) -> bool:
    has_away_subject = _AWAY_SUBJECTS.opening(it.mail.headers.subject)
    is_away = has_away_subject and _AWAY_WORDS.within(" ".join(it.opening.split()))
    return bool(is_away or _AUTOMATIC_WORDS.search(it.opening)) and not _PLAYING.within(it.opening)


def _is_banned(it: _Suspect) -> bool:
    return it.is_banned and not (it.bot and it.mail.headers.sender in it.bot.hosts)


def _is_forged(it: _Suspect) -> bool:
    return it.bot is not None and fails_dmarc(it.mail.headers, it.bot.trusted_receiver)


# The first check that applies gives the reason. Those on headers come first, and parse no body.
_CHECKS: tuple[tuple[Screened, Callable[[_Suspect], bool]], ...] = (
    (Screened.OUR_OWN, _is_our_own),
    (Screened.BOUNCE, lambda it: is_bounce(it.mail.headers)),
    (Screened.LIST_TRAFFIC, lambda it: it.mail.headers.is_list_traffic),
    (Screened.AUTOMATIC, lambda it: is_automatic(it.mail.headers)),
    (Screened.NO_SENDER, lambda it: not it.mail.headers.sender),
    (Screened.BOUNCE, lambda it: bool(it.mail.body.kinds & _REPORTS)),
    (Screened.REACTION, _is_a_reaction),
    (Screened.READ_RECEIPT, lambda it: bool(_READ_RECEIPT.match(it.opening))),
    (Screened.AUTOMATIC, _reads_as_automatic),
    (Screened.BANNED, _is_banned),
    (Screened.FORGED, _is_forged),
)


def screen(mail: ParsedMail, bot: "Bot | None" = None, is_banned: bool = False) -> Screened | None:
    """None if the mail passes. Without `bot`, who sent it is not checked."""
    suspect = _Suspect(mail, bot, is_banned)
    return next((reason for reason, applies in _CHECKS if applies(suspect)), None)
