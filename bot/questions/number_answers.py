"""Reads the answer to a number question, however the host typed it."""

import re
from decimal import Decimal

from bot.reading.moves.numbers import as_number

_SIGNS = re.compile(r"(?:\b[A-Z]{1,2})?[$£€¥₹]|%|°[CF]?|\.$")
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*(?:\.\d+)?")
_PLAIN = re.compile(r"[0-9]{1,15}(?:[.,][0-9]{1,15})?")
_WORD = re.compile(r"[^\W\d_]+")
_SCALE = re.compile(r"(?i)thousand|[mb]illion|trillion")


def figure_in(answer: str, question: str) -> str | None:
    """The answer in plain digits, or None. A unit is dropped only if the question names it."""
    asked = {_singular(word) for word in _WORD.findall(question)}
    if any(_singular(scale) in asked for scale in _SCALE.findall(answer)):
        return None  # to "How many million?", "8 million" may be 8
    typed = _SIGNS.sub("", answer).replace("−", "-").strip()
    bare = _WORD.sub(lambda word: "" if _is_unit(word[0], asked) else word[0], typed).strip()
    return _figure(typed) or _figure(bare)


def _is_unit(word: str, asked: set[str]) -> bool:
    return _singular(word) in asked and as_number(word) is None


def _singular(word: str) -> str:
    return word.casefold().removesuffix("s")


def _figure(typed: str) -> str | None:
    sign = "-" if typed.startswith("-") else ""
    digits = typed[1:].lstrip() if typed.startswith(("-", "+")) else typed
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if not _PLAIN.fullmatch(digits):
        if (value := as_number(digits)) is None:
            return None
        digits = f"{Decimal(str(value)):f}"
    return sign + digits.replace(",", ".") if _PLAIN.fullmatch(digits.lstrip("-")) else None
