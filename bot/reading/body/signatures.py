"""Removes a signature that is known by its writer: by their name, or by their earlier mails.

bot/reading/moves/sign_offs.py knows the usual name, title and address by their shape. This takes
what it cannot, such as a motto or a line of working hours.
"""

import re
import zlib
from collections.abc import Callable, Collection, Sequence

from bot.phrases import Phrases
from bot.reading.body.footers import FULL_NAME, PLAYING
from bot.reading.body.lines import words_in
from bot.reading.dictionary import is_name

MOST_LINES = 16
_SHORTEST_PROSE = 4
_SECOND_THOUGHTS = Phrases("""
    actually, sorry, oops, wait, instead, change, scratch, ignore, cancel, kidding, meant, btw,
    by the way, forgot, that, answer, guess, question, pass, wager, hit, stand, spin, discard, i'll
""")
_ADDRESSING = re.compile(r"(?i)(?:hi|hello|hey|dear|good \w+)\b[^\d,]{0,30},?$|.*:$")


def ending_of(lines: Sequence[str]) -> list[int]:
    """Checksums of the last lines. Never of the first, which is the message."""
    return [_checksum(line) for line in list(filter(None, lines))[1:][-MOST_LINES:]]


def _checksum(line: str) -> int:
    return zlib.crc32(" ".join(words_in(line)).encode())


def without_known_ending(
    lines: Sequence[str], endings: Collection[int], is_move: Callable[[str, bool], bool]
) -> list[str]:
    """Less the last lines, if earlier mails ended with them too. "5. pass" may end many.

    `is_move` is given a line, and whether it would open the signature.
    """
    block: list[int] = []
    for n in reversed(range(len(lines)) if endings else ()):
        if not lines[n]:
            continue
        if len(block) == MOST_LINES or _checksum(lines[n]) not in endings:
            break
        if is_move(lines[n], False):
            break
        block.append(n)
    while block and is_move(lines[block[-1]], True):
        block.pop()
    is_all_there_is = block == [0]
    return list(lines[: block[-1]] if block and not is_all_there_is else lines)


def without_prose_under_name(lines: Sequence[str], sender: str) -> list[str]:
    """A short line stays, since it may be a move. So does a later paragraph."""
    name = set(words_in(sender))
    kept: list[str] = []
    begun = signed = False
    for line in lines:
        words = words_in(line)
        if signed and (not line or PLAYING.search(line) or _speaks(line)):
            signed = False
        if not signed or len(words) < _SHORTEST_PROSE:
            is_apart = bool(kept) and not kept[-1]
            signed = signed or (begun and _signs(line, words, name, is_apart))
            kept.append(line)
        begun = begun or bool(words and not _ADDRESSING.match(line))
    return kept


def _speaks(line: str) -> bool:
    return line.endswith("?") or _SECOND_THOUGHTS.within(line)


def _signs(line: str, words: Sequence[str], name: set[str], is_apart: bool) -> bool:
    """Their whole name. After a blank line a part will do, or if it is unknown, any full name."""
    if name and words and name.issuperset(words):
        return is_apart or len(words) > 1
    if len(name) > 1:
        return name.issubset(words[: len(name) + 1]) and line[0].isupper()
    return is_apart and bool(FULL_NAME.fullmatch(line)) and is_name(words[0])


_REFERENCE = re.compile(
    r"""(?ix)\b(?:ticket|case|request|incident|reference|ref|enquiry|inquiry|tracking|vorgang)
    (?:\W{0,3}(?:number|nummer|no|nr|id|reference|is|has\ been\ (?:assigned|given)))*
    \W{0,4}[a-z]{0,8}-?\d{3}[\w-]*[\])]?|\[\#[\w-]{3,20}\]"""
)
_BEFORE_A_REFERENCE = re.compile(r"(?i)\b(?:in|in any|just in) $")


def without_references(text: str) -> str:
    """Less a help desk's numbers, as in "Your ticket number is 48213"."""

    def kept(found: re.Match[str]) -> str:
        is_idiom = _BEFORE_A_REFERENCE.search(text, max(0, found.start() - 8), found.start())
        return found[0] if is_idiom else ""

    return _REFERENCE.sub(kept, text)
