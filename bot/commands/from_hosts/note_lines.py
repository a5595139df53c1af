"""Where a note begins and ends in a host's text. docs/hosting/notes.md gives the rules."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from bot.commands.host.note_places import read_place
from bot.reading.moves.prose import sign_off_in, without_sign_off

QUOTE = "\ue001"
"""A line that stands for some quoted mail."""
_END = re.compile(r"(?i)\W*end (?:of )?(?:the )?note\W*")
_OPENING = re.compile(
    r"(?i)[\s*_]*(?:add )?(?:an? )?(?:(digest) |host(?:['’]s)? )?"
    r"note\b([^:]{0,60}?)[*_]*:(?:[*_]+\s)?"
)
_ON_ITS_LINE = re.compile(
    r"(?i)(?<=\w)(?<!please)[,;.]? (?:(?:with|and) (?:a |the |this )?)?(?=note ?:)"
)
_SMALL_PRINT = re.compile(r"\W*N(?:ote|OTE)\W*:")
_SENTENCE_END = re.compile(r"[.!?)\"”]$")
_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s")
_NARROWEST_WRAP, _WIDEST_WRAP = 65, 80


def opens_a_note(line: str) -> bool:
    """Not so in "Note to self:". A place after "for" counts even if it is none that we know."""
    found = _OPENING.match(line)
    is_addressed = found and re.match(r"(?i) (?:for|to)\b(?! (?:my)?self)", found[2])
    return bool(found and (is_addressed or read_place(found[2])))


def without_small_print(lines: Sequence[str], names: Sequence[str]) -> list[str]:
    """Less a signature's own "Note:", as in "Note: I don't work on Fridays"."""
    if not (small_print := [n for n, line in enumerate(lines) if _SMALL_PRINT.match(line)]):
        return list(lines)
    left_out = {n for n in sign_off_in(lines, names) if n in small_print}
    return [line for n, line in enumerate(lines) if n not in left_out]


def has_a_note(line: str) -> bool:
    return opens_a_note(split_at_note(line)[-1])


def split_at_note(line: str) -> list[str]:
    """A command and a note on one line, as the shell gives them, are two lines."""
    found = _ON_ITS_LINE.search(line.partition(":")[0] + ":" * (":" in line))
    return [line[: found.start()], line[found.end() :]] if found else [line]


def read_note(
    lines: Sequence[str], names: Sequence[str], is_command: Callable[[str], bool]
) -> tuple[str, list[str], str]:
    """The note that opens the lines, as "PLACE: WORDS", and the lines that come after it.

    Last comes the first of those, if only its looking like a command parts it from the note.
    """
    end = next((n for n in range(1, len(lines)) if _ends_a_note(lines[n])), len(lines))
    body, after, adjoining = list(lines[:end]), list(lines[end:]), list[str]()
    if after and _END.fullmatch(after[0]):
        body, after = without_sign_off(body, names), after[1:]
    else:
        body, under_signature = _without_last_commands(body, is_command)
        unsigned = without_sign_off(body, names)
        is_signed = unsigned != body
        body, commands = _without_last_commands(unsigned, is_command)
        adjoining = commands if is_signed else [*commands, *under_signature]
        after = [*commands, *under_signature, *after]
    text = _unwrapped(body)
    found = _OPENING.match(text)
    assert found, "its first line opens a note"
    words = re.sub(r"\n{3,}", "\n\n", text[found.end() :].strip())
    return (
        f"{found[1] or ''} {found[2]}: {words}".strip(),
        after,
        next(filter(str.strip, adjoining), ""),
    )


def _ends_a_note(line: str) -> bool:
    return line == QUOTE or bool(_END.fullmatch(line)) or opens_a_note(line)


def _without_last_commands(
    body: list[str], is_command: Callable[[str], bool]
) -> tuple[list[str], list[str]]:
    """A wrapped line counts whole. Lines that a colon introduces are words."""
    end = len(body)
    for start in reversed(range(1, len(body))):
        above = body[start - 1].rstrip()
        if above and _is_wrapped(above, body[start]) and not _SENTENCE_END.search(above):
            continue
        line = " ".join(body[start:end]).strip()
        if line and not is_command(line):
            break
        end = start
    is_introduced = body[end - 1].rstrip().endswith(":") and "".join(body[end : end + 1]).strip()
    return (body, []) if is_introduced else (body[:end], body[end:])


def _is_wrapped(above: str, line: str) -> bool:
    """Whether a mail client broke the line, since the next word would not have fitted."""
    if not line.strip() or _ITEM.match(line):
        return False
    return len(above) <= _WIDEST_WRAP and len(f"{above} {line.split()[0]}") > _NARROWEST_WRAP


def _unwrapped(lines: Sequence[str]) -> str:
    pieces = [lines[0].strip()]
    for above, line in pairwise(lines):
        pieces += [" " if above.strip() and _is_wrapped(above, line) else "\n", line.strip()]
    return "".join(pieces)
