"""The receiving server's verdict on a mail's sender (RFC 8601)."""

import re

from bot.mail.message import Incoming

MICROSOFT, _ITS_NAME = "microsoft", "mx.microsoft.com"
"""The config's name for Microsoft's receiver, which names itself on only some mail."""
_MOST_HEADERS = 10
_VERDICT = re.compile(r"dmarc *(?:/ *\d+ *)?= *(\w+)")
_PIECE = re.compile(r'\\.|[();"]|[^();"\\]+')


def fails_dmarc(mail: Incoming, receiver: str | None) -> bool:
    """Whether the topmost verdict or our receiver's is a fail. A forged one hurts its forger."""
    return "fail" in (*_verdicts(mail, None), *_verdicts(mail, receiver))


def passes_dmarc(mail: Incoming, receiver: str | None) -> bool:
    """Whether our own receiver says pass. Anyone can write the header, so no other counts."""
    return receiver is not None and _verdicts(mail, receiver) == ["pass"]


def _verdicts(mail: Incoming, receiver: str | None) -> list[str]:
    """The verdicts of the topmost header that has any. Some receivers write one for each check."""
    for header in mail.headers("authentication-results")[:_MOST_HEADERS]:
        parts = _parts(header.lower())
        verdicts = [found[1] for part in parts if (found := _VERDICT.match(part))]
        if verdicts and (receiver is None or _is_by(parts[0], receiver)):
            return verdicts
    return []


def _is_by(opening: str, receiver: str) -> bool:
    """Whether the receiver, or a host under its domain, wrote the header (RFC 8601, 2.5)."""
    writer = opening.partition(" ")[0]
    if receiver in (MICROSOFT, _ITS_NAME):
        return "=" in opening or writer == _ITS_NAME
    return "=" not in opening and f".{writer}".endswith(f".{receiver}")


def _parts(header: str) -> list[str]:
    """Splits at semicolons, dropping comments, which may be nested, and quotation marks."""
    parts, depth, quoted = [""], 0, False
    for piece in _PIECE.findall(header):
        if piece == '"' and not depth:
            quoted = not quoted
        elif piece in ("(", ")") and not quoted:
            depth = depth + 1 if piece == "(" else max(depth - 1, 0)
            parts[-1] += " "
        elif piece == ";" and not (quoted or depth):
            parts.append("")
        elif not depth:
            parts[-1] += piece
    return [part.strip() for part in parts]
