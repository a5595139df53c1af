"""What a bounce says (RFC 3464): whether delivery failed, why, and of which mail."""

import re
from functools import cached_property

from bot.mail.automatic import is_from_a_mail_system
from bot.mail.message import Incoming
from bot.mail.throttling import OVER_QUOTA
from bot.mail.tokens import find_tokens

_SEARCHED = 200_000  # bytes: the report comes before the copy of our mail
_MOST_NAMED = 20
_NOT_YET_FAILED = re.compile(
    r"(?im)^action: *(delayed|delivered|relayed|expanded)|^subject:.*\b(delay(ed)?|warning)\b"
    r"|^subject: *mail delivery deferred|message\s+will\s+be\s+reattempted"  # cPanel
)
_FAILED = re.compile(r"(?im)^action: *failed")
_DAEMON = re.compile(r"mail(er)?.?d|postmaster|$")
_RECIPIENT = re.compile(r"(?im)^(?:final|original)-recipient: *rfc822; *<?([^\s>]+)")
_CAUSE = re.compile(
    r"(?im)^diagnostic-code: *(?:[\w-]+; *)?(.+(?:\n[ \t].+)*)|\b(5\d\d[ -]5\.\d.*)"
)
_STATUS = re.compile(r"(?im)^status: *([45]\.\d+\.\d+.*)")
_REPLY_CODE = re.compile(r"^\d{3}[ -]")
_LIMIT_IN_PROSE = re.compile(
    r"you(?: have|'ve)?\s+reached\s+a\s+(?:limit\s+for\s+sending\s+e?mail|gmail\s+sending\s+limit)"
    r"|access denied, bad outbound sender"  # Microsoft, once it has barred us for sending too much
    r"|(?:domain\s{1,9}\S{1,255}\s{1,9}has\s{1,9})?exceeded\s+the\s+max\s+"  # cPanel
    r"(?:emails|defers\s+and\s+failures)\s+per\s+hour(?:\s+\([\d/%()\s]{1,40}\)\s+allowed)?"
    r"|has\s+an\s+outgoing\s+mail\s+suspension",
    re.I,
)
_OUR_MESSAGE_ID = re.compile(r"<[\w.]{1,40}\.buzzpost@[\w.-]{1,255}>")
_COPY_OF_OURS = re.compile(r"(?im)^(?:return-path|received|from|message-id|subject):")


def names_a_sending_limit(cause: str) -> bool:
    return bool(OVER_QUOTA.search(_REPLY_CODE.sub("", cause)) or _LIMIT_IN_PROSE.search(cause))


class Report:
    def __init__(self, mail: Incoming) -> None:
        self._mail = mail
        self._text = mail.raw[:_SEARCHED].decode(errors="replace").replace("\r\n", "\n")

    @property
    def is_of_a_failure(self) -> bool:
        mail, text = self._mail, self._text
        of_delivery = self.cause or not mail.sender or is_from_a_mail_system(mail)
        return bool(_FAILED.search(text) or (of_delivery and not _NOT_YET_FAILED.search(text)))

    @property
    def is_from_a_server(self) -> bool:
        """Rather than from an away message at a no-reply address, which may quote our headers."""
        return bool(self.cause or _FAILED.search(self._text) or _DAEMON.match(self._mail.sender))

    def failed_for(self, address: str) -> bool:
        failed = self._mail.header("x-failed-recipients").replace(",", " ").split()
        failed += _RECIPIENT.findall(self._text) if _FAILED.search(self._text) else []
        return address in map(str.lower, failed) and self.is_of_a_failure

    @cached_property
    def cause(self) -> str:
        """In the words of the server that refused it, if they are given."""
        found = _CAUSE.search(self._text) or self._limit_in_prose or _STATUS.search(self._text)
        return " ".join(found[found.lastindex or 0].split())[:300] if found else ""

    @property
    def is_of_a_sending_limit(self) -> bool:
        """Loose wording counts only in the cause, since the copy of our mail may say anything."""
        codes = (self.cause, *_STATUS.findall(self._text)[:1])
        return bool(self._limit_in_prose) or any(map(names_a_sending_limit, codes))

    @property
    def explanation(self) -> str:
        """The cause with its status or, from a server that gives neither, its own prose."""
        if self.cause:
            status = _STATUS.findall(self._text)[:1]
            return " ".join([self.cause, *(code for code in status if code[:5] not in self.cause)])
        prose = _COPY_OF_OURS.split(self._text.partition("\n\n")[2], maxsplit=1)[0]
        return " ".join(prose.split())[-300:]

    def tokens(self, own_address: str) -> list[str]:
        return sorted(find_tokens(self._text, self._text, self._text, own_address))[:_MOST_NAMED]

    @property
    def message_ids(self) -> list[str]:
        """Those that look like ours."""
        return sorted(set(_OUR_MESSAGE_ID.findall(self._text)))[:_MOST_NAMED]

    @cached_property
    def _limit_in_prose(self) -> re.Match[str] | None:
        return _LIMIT_IN_PROSE.search(self._text.replace("=\n", ""))
