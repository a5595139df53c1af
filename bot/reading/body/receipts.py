"""Finds what a player typed over or beside a line of our receipt, such as "Your cut: 12".

templates/parts/receipts.j2 writes these lines. One that is untouched is never read again, since a
later mail may have changed that move.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.phrases import Phrases
from bot.reading.body.lines import By, Line, words_in

_LABEL = re.compile(
    r"(?:[*•-] )?(?P<label>(?:Question|Choice|Row|Pair|Deal) \d\d?(?=:)|Later pairs(?=:)"
    r"|Your (?:guess|number|cut|picks?|wager|card|choice)(?=:)|Discarding\b|Standing pat\b):? *"
)
_AS_WE_WRITE_IT = re.compile(
    r"""(?:(?:["“][^"“”]*["”]|[A-Z]\ \([^()]*\)|no\ answer\ yet)
      (?:,\ (?:buzz\ \d+|no\ buzz\ number\ yet))?
    |pass|nothing\ yet|left\ for\ later|waiting\ for\ your\ yes
    |(?:-?\d+(?:(?:[.,]|,\ )\d+)*|no\ amount\ yet)(?:,\ on\ \w+)?)
    (?!\w)""",
    re.X,
)
_BLANK = re.compile(r"no (?:answer|amount) yet,? ?|nothing yet|left for later|waiting for your yes")
_RUNS_ON = re.compile(r"\w|[.,]\d|, \d")
"""As when "1" has been made "15" or "1,000", or a pick has been added."""
_NARROWEST_WRAP = 56
_POINTER = re.compile(r"\s*(?:[-–—=]+>|→|<[-–—=]+)\s*")
_BARE_VALUE = re.compile(r"(?i)(?:[\d,. ]+|left|right)\.?")
_VERDICTS = Phrases("""
    yes, yep, yeah, no, nope, ok, okay, correct, confirmed, that's right, is right, right, wrong,
    fine, good, thanks, thank you, please
""")


def label_of(line: str) -> str | None:
    found = _LABEL.match(line)
    return found["label"] if found else None


def as_correction(label: str, typed: str) -> str:
    """Words typed at a line of the receipt, as they would be written on their own."""
    if label.startswith("Your") and _BARE_VALUE.fullmatch(typed):
        return f"{label.replace('Your', 'My')}: {typed}"
    is_labelled = label[-1].isdigit() and not label_of(typed) and not _VERDICTS.fill(typed)
    return f"{label}: {typed}" if is_labelled else typed


def with_corrections(
    lines: Sequence[Line], sent: Sequence[str], quoted: Sequence[str]
) -> Iterator[Line]:
    """`quoted` has those of `sent` that the lines are known to quote."""
    in_quoted, in_any = _by_label(quoted), _by_label(sent)
    for line in lines:
        label = label_of(line.text) if line.by is By.QUOTE and line.marks < 2 else None
        if not label:
            yield line
        else:
            yield from _compared(line, in_quoted[label], in_any[label]) if sent else _by_shape(line)


def _by_label(mails: Sequence[str]) -> dict[str | None, list[str]]:
    found = defaultdict(list)
    for line in map(str.strip, "\n".join(mails).splitlines()):
        found[label_of(line)].append(line)
    return found


def _compared(line: Line, in_quoted: Sequence[str], in_any: Sequence[str]) -> list[Line]:
    """insertions.py finds what is beside a line that is still whole."""
    ours = in_quoted or in_any
    if not ours or any(_is_whole(line.text, each) for each in ours):
        return [line]
    # A client may wrap a long line, or garble an accent.
    is_frail = any(len(each) > _NARROWEST_WRAP or not each.isascii() for each in ours)
    is_edit = in_quoted and not is_frail and not any(_is_whole(line.text, each) for each in in_any)
    typed = Line(_restated(line.text), line.marks, By.PLAYER if is_edit else By.GUESSED)
    return [Line(ours[0], line.marks, By.QUOTE), typed]


def _is_whole(text: str, ours: str) -> bool:
    if text.startswith(ours):
        return not _RUNS_ON.match(text, len(ours))
    words, our_words = words_in(text), words_in(ours)
    is_wrapped = len(ours) > _NARROWEST_WRAP and words == our_words[: len(words)]
    return is_wrapped or words == our_words


def _restated(text: str) -> str:
    label = label_of(text) or ""
    value = _BLANK.sub("", _LABEL.sub("", text, count=1)).strip()
    if not value or label.startswith(("Discarding", "Standing")):
        return value and text
    return f"{label.replace('Your', 'My')}: {value}"


def _by_shape(line: Line) -> Iterator[Line]:
    """Without our mail, only what follows a whole line of the shape that we write."""
    label = _LABEL.match(line.text)
    value = _AS_WE_WRITE_IT.match(line.text, label.end()) if label else None
    if not value or not words_in(rest := line.text[value.end() :]):
        yield line
        return
    pointer = _POINTER.match(rest)
    yield Line(line.text[: value.end()], line.marks, By.QUOTE)
    typed = rest[pointer.end() :] if pointer else rest.lstrip(" ,.;:-–—")
    yield Line(typed, line.marks, By.PLAYER if pointer else By.GUESSED)


def is_as_we_write_it(text: str) -> bool:
    label = _LABEL.match(text)
    return bool(label and _AS_WE_WRITE_IT.fullmatch(text, label.end()))
