"""Takes a mail apart, within the limits, and without copying its long parts.

The parser keeps an object for each line, which takes several times a mail's size. So it is not
given the middle of a long part, but one line that says where in the mail that lies.
"""

import re
import secrets
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesFeedParser

from bot.reading.body import limits
from bot.reading.body.limits import check

_PIECE = 65_536
_MARK = secrets.token_hex(16).encode()
_LEFT_OUT = re.compile(_MARK + rb" (\d+) (\d+)")
_UNENCODED = ("", "7bit", "8bit", "binary")


class MimePart(Message):
    """Checks the limits as the parser goes, and keeps only the headers that describe content."""

    def __init__(self, mail: bytes) -> None:
        super().__init__()
        self.depth = 0
        self.has_headers = False
        self._mail = memoryview(mail)
        self._encoding = ""

    def attach(self, payload: "Message | str") -> None:
        assert isinstance(payload, MimePart)
        payload.depth = self.depth + 1
        check(payload.depth, limits.DEEPEST_MIME, "nested_too_deep")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self.has_headers = True
        if name.lower() in ("content-type", "content-disposition", "content-transfer-encoding"):
            check(len(value), limits.LONGEST_PART_HEADER, "damaged_mail")
            if name.lower() == "content-transfer-encoding":
                self._encoding = self._encoding or value.strip().lower()
            elif name not in self:
                super().set_raw(name, value.strip())

    def children(self) -> list["MimePart"]:
        """A forwarded mail has none."""
        payload = self.get_payload() if self.is_multipart() else []
        inside = payload if self.get_content_maintype() == "multipart" else []
        return [child for child in inside if isinstance(child, MimePart)]

    def with_all_inside(self) -> Iterator["MimePart"]:
        yield self
        for child in self.children():
            yield from child.with_all_inside()

    def content(self) -> bytes:
        if self._encoding in _UNENCODED:
            return b"".join(self._as_sent())
        whole = Message()
        whole.set_raw("Content-Transfer-Encoding", self._encoding)
        lines = (str(piece, "ascii", "surrogateescape") for piece in self._as_sent())
        if self._encoding == "base64":  # or decoding would make an object for each line
            lines = (each.replace("\r", "").replace("\n", "") for each in lines)
        whole.set_payload("".join(lines))
        return _bytes_of(whole)

    def _as_sent(self) -> Iterator[bytes | memoryview]:
        parsed, at = _bytes_of(self), 0
        for left_out in _LEFT_OUT.finditer(parsed):
            yield parsed[at : left_out.start()]
            yield self._mail[int(left_out[1]) : int(left_out[2])]
            at = left_out.end()
        yield parsed[at:]


def _bytes_of(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def take_apart(mail: bytes) -> MimePart:
    made: list[MimePart] = []

    def new_part(**_: object) -> MimePart:
        # The parser makes one to try this function, and one for the mail itself.
        check(len(made) - 1, limits.MOST_PARTS, "too_many_parts")
        made.append(MimePart(mail))
        return made[-1]

    parser = BytesFeedParser(new_part)
    before = start = 0
    while start < len(mail):
        end = mail.find(b"\n", start + _PIECE) + 1 or len(mail)
        if made[-1].has_headers and not _may_have_a_boundary(mail, before, end):
            # The last line break may belong to a boundary, so the parser must see it.
            last = end - mail.endswith(b"\n", 0, end) - mail.endswith(b"\r\n", 0, end)
            parser.feed(b"%b %d %d%b" % (_MARK, start, last, mail[last:end]))
        else:
            parser.feed(mail[start:end])
        before, start = start, end
    return parser.close()


def _may_have_a_boundary(mail: bytes, start: int, end: int) -> bool:
    openings = (mail.find(each, max(start - 1, 0), end) for each in (b"\n--", b"\r--"))
    return max(openings) >= 0
