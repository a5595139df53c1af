"""A received mail's headers. Reading one never raises, however broken it is."""

import hashlib
import re
from email import policy
from email.parser import BytesHeaderParser
from functools import cached_property

from bot.addresses import as_address
from bot.mail.list_headers import find_leave_key, is_our_list_id
from bot.mail.tokens import find_tokens

LARGEST_MAIL = 40_000_000
_LONGEST_HEADER = 2000
_LONGER_HEADERS = {"authentication-results": 16_000}
"""A sender can lengthen it with signatures, and so push the verdict out of sight."""
_HEADER_END = re.compile(rb"\r?\n\r?\n")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_COMMENT_OR_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|\([^()]*\)')


class Incoming:
    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        end = _HEADER_END.search(raw)
        self._body_at = end.end() if end else len(raw)
        parsed = BytesHeaderParser().parsebytes(raw[: self._body_at])
        self._headers: dict[str, list[str]] = {}
        for name, value in parsed.raw_items():
            kept = value[: _LONGER_HEADERS.get(name.lower(), _LONGEST_HEADER)]
            text = kept.encode("ascii", "surrogateescape").decode(errors="replace")
            self._headers.setdefault(name.lower(), []).append(" ".join(text.split()))

    def has(self, name: str) -> bool:
        return name in self._headers

    def header(self, name: str) -> str:
        """The topmost one, unfolded but not decoded."""
        return self._headers.get(name, [""])[0]

    def headers(self, name: str) -> list[str]:
        return self._headers.get(name, [])

    @cached_property
    def sender(self) -> str:
        """The one address in From, in lower case, or "". A display name never counts."""
        return lone_address(self.header("from")) if len(self.headers("from")) == 1 else ""

    @property
    def sender_name(self) -> str:
        name = self.header("from").rpartition("<")[0].strip()
        return decoded_header(re.sub(r"\\(.)", r"\1", name.strip('"')))

    @cached_property
    def subject(self) -> str:
        return decoded_header(self.header("subject"))

    @property
    def message_id(self) -> str | None:
        found = _MESSAGE_ID.search(self.header("message-id"))
        return found[0] if found else None

    @property
    def fingerprint(self) -> str:
        """The same for every delivery of one mail, whatever headers were added on the way.

        It is stored, and must never change: a redelivered reply would count twice.
        """
        names = ("from", "date", "message-id", "subject", "in-reply-to", "to")
        digest = hashlib.sha256("\n".join(map(self.header, names)).encode())
        digest.update(self.raw[self._body_at :].replace(b"\r\n", b"\n").rstrip())
        if self.is_list_traffic:  # after a reply to all, it must not hide the copy sent to us
            digest.update(b"\0list")
        return digest.hexdigest()

    @property
    def is_list_traffic(self) -> bool:
        """Our own List-Id does not count: some clients and filters copy it into an answer."""
        marks = ("list-post", "mailing-list", "x-beenthere")
        has_id = not all(map(is_our_list_id, self.headers("list-id")))
        return has_id or self.header("precedence").lower() == "list" or any(map(self.has, marks))

    def tokens(self, own_address: str) -> set[str]:
        return find_tokens(self.subject, self.header("in-reply-to"), self._recipients, own_address)

    @property
    def leave_key(self) -> str | None:
        return find_leave_key(self.subject, self._recipients)

    @property
    def _recipients(self) -> str:
        return " ".join(map(self.header, ("to", "cc", "delivered-to", "x-original-to")))


def lone_address(header: str) -> str:
    """The one address in a header, in lower case, or "" if it has several or none."""
    bare = _COMMENT_OR_QUOTED.sub(" ", header)
    first, *others = re.findall(r"<([^<>]*)>", bare) or [bare]
    return "" if others else as_address(first)


def decoded_header(header: str) -> str:
    try:
        text = str(policy.default.header_factory("subject", header)) if "=?" in header else header
    except UnicodeError:  # UTF-7, for one, can spell half a surrogate pair
        text = header
    return " ".join(text.encode(errors="replace").decode().split())
