"""Where the addresses that a host has pasted end, and their signature begins."""

import re
from collections.abc import Sequence

from bot.joining.address_lists import read_addresses
from bot.phrases import Phrases
from bot.reading.body.lines import words_in

_CLOSING = Phrases("""
    thanks, thank you, many thanks, cheers, regards, best, kind regards, best regards, best wishes,
    warm regards, all the best, sincerely, yours, yours sincerely, ta, thx
""")
_OF_A_CARD = re.compile(
    r"(?i)\d{3}[-. )]+\d{3,4}\b(?!\S*@)|www\.|://|^\W*(?:e|e-?mail|mail|contact|t|tel)\s?[:.]\s"
    r"|^[-_=]{2,}\s*$"
)
_LONGEST_LINE = 300


def split_paste(text: str, own_name: str) -> tuple[str, str]:
    """The list, and what is below it. In doubt the list ends, since a welcome can't be unsent."""
    lines, own = [line.strip() for line in text.splitlines()], words_in(own_name)
    ends = (at for at in range(1, len(lines)) if lines[at] and _ends_the_list(lines, at, own))
    end = next(ends, len(lines))
    return "\n".join(lines[:end]).strip(), "\n".join(lines[end:])


def _ends_the_list(lines: Sequence[str], at: int, own: list[str]) -> bool:
    line, below = lines[at][:_LONGEST_LINE], "".join(lines[at + 1 : at + 2])
    is_apart = not lines[at - 1]
    if "@" in line:
        is_doubtful = _OF_A_CARD.search(line) or "|" in line or _is_prose(line)
        return bool(_CLOSING.opening(line) and _signs(line.partition("@")[0], own)) or (
            is_apart and bool(is_doubtful or _opens_with(line, own))
        )
    if _signs(line, own) or _OF_A_CARD.search(line):
        return True
    further = below or "".join(lines[at + 2 : at + 3])  # some programs double each line break
    is_over_a_list = line.endswith((":", "<", ";")) or re.search(r"<.*@", further[:_LONGEST_LINE])
    if is_over_a_list or _is_a_typo(line):
        return False
    return is_apart or (bool(below) and "@" not in below and not _is_a_typo(below))


def _signs(line: str, own: list[str]) -> bool:
    rest = line[len(_CLOSING.opening(line)) :]
    is_closing = rest != line and (not words_in(rest) or _opens_with(rest, own))
    return is_closing or (_opens_with(line, own) and "@" not in line)


def _opens_with(line: str, own: list[str]) -> bool:
    """Their whole name, or their first name alone."""
    words = words_in(line)
    return bool(own) and (words == own[:1] or {*words[: len(own)]} == {*own})


def _is_prose(line: str) -> bool:
    return any(fault.reason == "odd_words" for _, fault in read_addresses(line).bad)


def _is_a_typo(line: str) -> bool:
    """An address that lost its @."""
    return bool(re.search(r"\w\.[a-z]{2,}\W*$", line[-_LONGEST_LINE:]))
