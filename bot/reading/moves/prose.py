"""Finds the sign-off under words that are to be published, where any line might be the message."""

import re
from collections.abc import Sequence

from bot.reading.body.lines import words_in
from bot.reading.moves.part import Message
from bot.reading.moves.sign_offs import Frame
from bot.reading.moves.tokens import tokenize

_MOST_LINES, _LONGEST_LINE, _LONGEST_NAME = 16, 80, 4
_POSTSCRIPT = re.compile(r"(?i)\s*p\.? ?s\b")


def without_sign_off(lines: Sequence[str], names: Sequence[str]) -> list[str]:
    signed = sign_off_in(lines, names)
    return [line for n, line in enumerate(lines) if n not in signed]


def sign_off_in(lines: Sequence[str], names: Sequence[str]) -> range:
    """The writer's name or a closing such as "Cheers,", and all below it up to a postscript."""
    own = words_in(" ".join(names))
    for at in range(max(len(lines) - _MOST_LINES, 1), len(lines)):
        if _opens_a_sign_off(lines[at - 1], lines[at], "".join(lines[at + 1 : at + 2]), own):
            after = (n for n in range(at, len(lines)) if _POSTSCRIPT.match(lines[n]))
            return range(at, next(after, len(lines)))
    return range(0)


def _opens_a_sign_off(above: str, line: str, below: str, own: Sequence[str]) -> bool:
    if not line.strip() or len(line) > _LONGEST_LINE:
        return False
    if not (rests := _after_a_closing(line)):
        # A name alone may also be an item of a list, or the end of a wrapped line.
        is_apart = not above.strip() or above.rstrip()[-1] in ".!?" or line.lstrip()[0] in "-–—~"
        return is_apart and _is_own_name(line, own)
    if any(_is_own_name(rest, own) for rest in rests):
        return True
    if all(map(words_in, rests)) or "," in line.strip(" ,"):  # it says more, or thanks somebody
        return False
    is_over_a_name = below.istitle() and len(below.split()) <= _LONGEST_NAME
    return _is_own_name(below, own) or (line.rstrip().endswith(",") and is_over_a_name)


def _after_a_closing(line: str) -> list[str]:
    """What follows each reading of a closing that opens the line."""
    tokens = tokenize(line)
    scan = Frame(Message(line, tokens, {}, frozenset()), frozenset()).scan
    return [line[tokens[end].start :] for end in scan.ends("closing", 0)]


def _is_own_name(line: str, own: Sequence[str]) -> bool:
    """Perhaps shortened, or with a title after it, as in "Pat, your quizmaster"."""
    name, *title = re.split(r"[,|(]| - ", line.strip(" ,-–—~"), maxsplit=1)
    words, is_a_sentence = words_in(name), bool(title) and line.rstrip()[-1] in ".!?"
    known = (any(w == n or (len(w) > 2 and n.startswith(w)) for n in own) for w in words)
    return bool(words) and all(known) and not is_a_sentence
