"""From a mail's bytes to the text that its reader would see, with quoted lines marked ">"."""

import re
from dataclasses import dataclass
from email.errors import MessageError
from email.message import EmailMessage

from bot.charsets import decoded
from bot.mail.message import LARGEST_MAIL
from bot.reading.body import limits
from bot.reading.body.flowed import unflowed
from bot.reading.body.limits import UnreadableMail, check
from bot.reading.body.markup import text_of_html
from bot.reading.body.parts import MimePart, take_apart
from bot.reading.body.wrappers import signed_content, winmail_text, without_armor
from bot.reading.result import Problem

# Exchange turns the text below an inline photo into an attachment with the first name, and
# gateways from text messages give a body the second.
_DETACHED_TEXT = re.compile(r"(?:ATT\d{5}|text_?\d+)\.(?:txt|htm)")
_TEXT = ("text/plain", "text/html")
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_ENCRYPTED = {"multipart/encrypted", "application/x-microsoft-rpmsg-message"}
_DAMAGED = (TypeError, ValueError, LookupError)
"""What the standard library raises on malformed RFC 2231 parameters."""
WINMAIL = {"application/ms-tnef", "application/vnd.ms-tnef"}


@dataclass(frozen=True)
class Body:
    text: str = ""
    kinds: frozenset[str] = frozenset()
    """The content types and dispositions of its parts, leaving out those of forwarded mails."""
    is_attached: bool = False
    """There is no body, and the text is that of its one text file."""
    problem: Problem | None = None
    """Why it has no text: it is past a limit, encrypted or damaged."""
    mime: MimePart | None = None
    """None if the mail could not be taken apart."""

    @property
    def has_files(self) -> bool:
        kinds = self.kinds
        if "multipart/signed" in kinds:  # its signature is an attachment
            kinds = frozenset(
                k for k in kinds if k != "attachment" and not k.endswith("-signature")
            )
        return any(not kind.startswith(("text/", "multipart/", "inline")) for kind in kinds)

    def files(self) -> list[tuple[str, MimePart]]:
        """Each named part, by its name, leaving out those of forwarded mails."""
        parts = self.mime.with_all_inside() if self.mime is not None else ()
        try:
            return [(name, p) for p in parts if not p.is_multipart() and (name := _file_name(p))]
        except (MessageError, AttributeError, *_DAMAGED):
            return []


def parse_body(raw: bytes) -> Body:
    """It does not raise, however broken the mail."""
    mime = None
    try:
        check(len(raw), LARGEST_MAIL, "mail_too_large")
        check(max(raw.count(b"\n"), raw.count(b"\r")), limits.MOST_LINES, "mail_too_large")
        mime = take_apart(raw)
        return _body_of(mime)
    except UnreadableMail as unreadable:
        return Body(problem=unreadable.problem, mime=mime)
    except _DAMAGED:
        return Body(problem=Problem("unreadable", "damaged_mail"), mime=mime)


def _body_of(mime: MimePart) -> Body:
    kinds = frozenset(part.get_content_type() for part in mime.with_all_inside())
    kinds |= {part.get_content_disposition() or "inline" for part in mime.with_all_inside()}
    if kinds & _ENCRYPTED:
        raise UnreadableMail("encrypted_mail")
    shown = _shown(mime) or _in_winmail(mime)
    parts = [(_decoded(part), part) for part in shown or _lone_text_file(mime)]
    check(sum(len(text) for text, _ in parts), limits.LONGEST_HTML, "text_too_long")
    text = "\n".join(_laid_out(*part) for part in parts)
    check(len(text), limits.LONGEST_TEXT, "text_too_long")
    return Body(without_armor(text), kinds, is_attached=bool(text and not shown), mime=mime)


def _file_name(part: MimePart) -> str | None:
    """Only an EmailMessage decodes a name in UTF-8 or RFC 2047, but it is slow to parse with."""
    decoding = EmailMessage()
    for name, value in part.raw_items():
        decoding.set_raw(name, value)
    return decoding.get_filename()


def _shown(part: MimePart, may_unwrap: bool = True) -> list[MimePart]:
    """The parts that make up the body, in order. Apple Mail splits it round each photo."""
    if part.get_content_type() in _TEXT:
        return [part] if _is_typed(part) and _has_words(part) else []
    if part.get_content_type() in _SMIME and may_unwrap:
        return _shown(take_apart(signed_content(part.content())), may_unwrap=False)
    # Only a first part is unwrapped: a later one is a signed file, and not the body.
    inside = (_shown(child, may_unwrap and not n) for n, child in enumerate(part.children()))
    shown = list(filter(None, inside))
    if part.get_content_subtype() == "alternative":
        # HTML, since the plain version may lose list numbers, and keeps what was struck out.
        return max(shown, key=lambda found: found[0].get_content_subtype() == "html", default=[])
    if part.get_content_subtype() == "related":
        shown = shown[:1]
    return [each for found in shown for each in found]


def _in_winmail(mail: MimePart) -> list[MimePart]:
    found = (part for part in mail.children() or [mail] if part.get_content_type() in WINMAIL)
    texts = (winmail_text(part.content()) for part in found)
    return [take_apart(b"\n" + text) for text in texts if text]


def _lone_text_file(mail: MimePart) -> list[MimePart]:
    files = [part for part in mail.children() or [mail] if part.get_content_type() in _TEXT]
    files = [part for part in files if _has_words(part)]
    return files if len(files) == 1 and len(files[0].content()) <= limits.LONGEST_OWN_WORDS else []


def _has_words(part: MimePart) -> bool:
    return bool(re.search(rb"\S", part.content()))


def _is_typed(part: MimePart) -> bool:
    if name := part.get_filename():
        only_part = part.depth == 0
        return only_part or bool(_DETACHED_TEXT.fullmatch(name))
    return part.get_content_disposition() != "attachment"


def _decoded(part: MimePart) -> str:
    content = part.content()
    if part.get_content_subtype() == "html":
        content = re.sub(rb";base64,[A-Za-z0-9+/=\r\n]+", b"", content)
    check(len(content), limits.LONGEST_HTML, "text_too_long")
    return decoded(content, part.get_content_charset("utf-8")).encode(errors="replace").decode()


def _laid_out(text: str, part: MimePart) -> str:
    if part.get_content_subtype() == "html":
        return text_of_html(text)
    check(len(text), limits.LONGEST_TEXT, "text_too_long")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    return unflowed(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
