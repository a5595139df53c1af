"""A body as lines, each of which the later steps give to its author."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.reading.body import limits

_MARKS = re.compile(r"(?:[ \t]{0,8}>)+ ?")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff\ufffc\xad\0"))
_SPACES = dict.fromkeys(map(ord, "\xa0\u202f\u2009\u3000"), " ")
# What clients put in plain text for a link's target or a picture.
# A long target may be broken over lines, each with its quote marks.
_STAND_INS = re.compile(
    r"<(?:mailto|https?|tel):(?:[^<>\s]{1,2000}+ ?\r?\n[> ]*+){0,8}?[^<>\s]{0,2000}+>"
    r"|\[(?:image|cid):[^\[\]]{0,200}\]"
)
WORD = re.compile(r"[^\W_]+")


class By(Enum):
    PLAYER = auto()
    INSERTED = auto()
    """Inside the quote, and not in what we sent, but not at a question: it may be a filter's."""
    GUESSED = auto()
    """Inside the quote, and only probably not ours."""
    QUOTE = auto()
    CLIENT = auto()
    """An attribution line or header block."""


class Span(NamedTuple):
    """The words `start` to `end` of the mails that we sent are a line, but for its `rest`."""

    start: int
    end: int
    rest: str = ""

    def follows(self, before: "Span", skipping: int = 1) -> bool:
        """By default it may skip one word, such as a list's number."""
        return 0 <= self.start - before.end <= skipping


@dataclass
class Line:
    text: str
    marks: int = 0
    by: By = By.PLAYER
    span: Span | None = None


def lines_of(text: str) -> list[Line]:
    plain = unicodedata.normalize("NFC", text.translate(_INVISIBLE | _SPACES))
    rows = _STAND_INS.sub("", plain).splitlines()
    limits.check(len(rows), limits.MOST_TEXT_LINES, "text_too_long")
    return [_line(row) for row in rows]


def _line(row: str) -> Line:
    if marks := _MARKS.match(row):
        return Line(row[marks.end() :].strip(), marks[0].count(">"), By.QUOTE)
    return Line("-- " if row.lstrip() == "-- " else row.strip())


def words_in(text: str) -> list[str]:
    return " ".join(WORD.findall(text)).lower().split()
