"""Takes a body out of what signing, or Outlook, has wrapped it in. No signature is checked."""

import re
import struct

from bot.reading.body import limits
from bot.reading.body.limits import UnreadableMail

_ARMOR = re.compile(r"^ ?-----(BEGIN|END) PGP ([A-Z ]{1,20})----- *\r?$", re.M)
_ARMOR_HEADERS = re.compile(r"\A(?:\s*(?:Hash|Charset|NotDashEscaped): .*)+")
_DASH_ESCAPE = re.compile(r"^ ?- (?=-|From )", re.M)
_TNEF_OPENING, _TNEF_FIELD, _TNEF_BODY = 6, struct.Struct("<xII"), 0x0002800C


def without_armor(text: str) -> str:
    """Inline PGP (RFC 4880, section 7). What is quoted stays as it is."""
    if "-----BEGIN PGP" not in text:
        return text
    before, *blocks = _ARMOR.split(text)
    kept = [before]
    for edge, kind, below in zip(blocks[::3], blocks[1::3], blocks[2::3], strict=True):
        if edge == "END":
            kept.append(below)
        elif kind == "SIGNED MESSAGE":
            kept.append(_DASH_ESCAPE.sub("", _ARMOR_HEADERS.sub("", below)))
        elif kind == "MESSAGE":
            raise UnreadableMail("encrypted_mail")
    return "".join(kept)


def signed_content(der: bytes) -> bytes:
    """The MIME part inside opaque S/MIME."""
    from asn1crypto.cms import ContentInfo  # slow to import, and seldom needed

    limits.check(len(der), limits.LARGEST_SIGNED, "mail_too_large")
    envelope = ContentInfo.load(der)
    if envelope["content_type"].native != "signed_data":
        raise UnreadableMail("encrypted_mail")
    return bytes(envelope["content"]["encap_content_info"]["content"].native or b"")


def winmail_text(tnef: bytes) -> bytes:
    """The plain body in a winmail.dat (MS-OXTNEF), if it has one. Rich text is not read."""
    at = _TNEF_OPENING
    for _ in range(limits.MOST_PARTS):
        if at + _TNEF_FIELD.size > len(tnef):
            break
        name, length = _TNEF_FIELD.unpack_from(tnef, at)
        at += _TNEF_FIELD.size
        if name == _TNEF_BODY:
            return tnef[at : at + length].rstrip(b"\0")
        at += length + 2  # a checksum follows
    return b""
