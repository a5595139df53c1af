"""Builds a rendered mail's MIME with the older `email` classes, in a quarter of the time."""

import quopri
from collections.abc import Iterator, Mapping
from datetime import datetime
from email import policy
from email.encoders import encode_base64
from email.header import Header
from email.mime.base import MIMEBase
from email.mime.multipart import MIMEMultipart
from email.utils import format_datetime, formataddr

from bot.config import Bot
from bot.mail.list_headers import leave_link, list_id
from bot.mail.tokens import plus_address, subject_tag
from bot.store.models import OutboxRow

# At the usual 78, a long Message-ID is folded, and some clients then stop threading.
_WIRE = policy.compat32.clone(linesep="\r\n", max_line_length=998)
_ENCODED_LINE = 76  # RFC 2047, 2
_FILE_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
NEXT_PART = "\f"
"""In a row's text, the text part ends here, and the words of the HTML part follow."""


def reply_address(bot: Bot, token: str | None) -> str:
    return plus_address(token, bot.address) if token and bot.plus_addresses else bot.address


def compose(
    row: OutboxRow,
    bot: Bot,
    now: datetime,
    html: str | None = None,
    files: Mapping[str, bytes] | None = None,
    leave_key: str | None = None,
) -> bytes:
    """`leave_key` makes it a post to a direct member."""
    text = (row.text or "").partition(NEXT_PART)[0]
    message = _text_part("plain", text)
    # No quoted-printable or base64 text can hold these boundaries, and a resent mail is the same.
    if html:
        message = MIMEMultipart("alternative", "=_buzzpost", [message, _text_part("html", html)])
    if files:
        attached = [_attachment(name, content) for name, content in files.items()]
        message = MIMEMultipart("mixed", "=_record", [message, *attached])
    for name, value in _headers(row, bot, now):
        message[name] = value
    if leave_key:
        message["List-Id"] = _named(bot.name, list_id(bot.address))
        message["List-Unsubscribe"] = f"<{leave_link(leave_key, bot.address, bot.plus_addresses)}>"
    return message.as_bytes(policy=_WIRE)


def _attachment(name: str, content: bytes) -> MIMEBase:
    part = MIMEBase(*_FILE_TYPES[name.rpartition(".")[2]].split("/"))
    part.add_header("Content-Disposition", "attachment", filename=name)
    part.set_payload(content)
    encode_base64(part)
    return part


def _text_part(subtype: str, text: str) -> MIMEBase:
    part = MIMEBase("text", subtype, charset="utf-8")
    part["Content-Transfer-Encoding"] = "quoted-printable"
    part.set_payload(quopri.encodestring(text.encode()).decode())
    return part


def _headers(row: OutboxRow, bot: Bot, now: datetime) -> Iterator[tuple[str, str]]:
    yield "From", _named(bot.name, bot.address)
    yield "To", row.recipient
    yield "Reply-To", _named(bot.name, reply_address(bot, row.token))
    yield "Subject", _subject(row)
    yield "Date", format_datetime(now)
    yield "Message-ID", row.message_id
    if row.in_reply_to and "=?" not in row.in_reply_to:  # a client would decode it
        yield "In-Reply-To", row.in_reply_to
        yield "References", row.in_reply_to
    # Sympa and Google Groups drop a post that looks automatic. A list marks what it relays.
    if row.recipient != bot.list_address:
        yield "Auto-Submitted", "auto-replied" if row.in_reply_to else "auto-generated"
        yield "X-Auto-Response-Suppress", "OOF, AutoReply, RN, NRN"


def _named(name: str, address: str) -> str:
    name = " ".join(name.split())
    if not name:
        return f"<{address}>"
    if name.isascii():
        return formataddr((name, address))
    return f"{Header(name, 'utf-8', _ENCODED_LINE, 'Reply-To').encode()}\n <{address}>"


def _subject(row: OutboxRow) -> str:
    """Encodes the subject, but leaves its tag readable."""
    # A name that looks like an encoded word would be decoded, line breaks and all.
    words = " ".join((row.subject or "").replace("=?", "= ?").split())
    subject = Header(words, "us-ascii" if words.isascii() else "utf-8", header_name="Subject")
    if row.token:
        subject.append(subject_tag(row.token), "us-ascii")
    return subject.encode(maxlinelen=998 if words.isascii() else _ENCODED_LINE)
