"""Finds what a player typed inside the quote, as Outlook's users must to answer inline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.reading.body.lines import WORD, By, Line, Span, words_in
from bot.reading.body.ours import SEED, Ours
from bot.reading.body.questions import Questions
from bot.reading.body.receipts import is_as_we_write_it, label_of

LONGEST_GUESSED = 10
"""In words. When our mail is not known, a longer line under a question is taken to be ours."""
_INSTRUCTION = re.compile(
    r"""\(|\[[^\]]*\]$|.*:$|.*\b(?:like\ this|for\ example|e\.g|cards|points|worth|1\ to\ 100)\b
    |(?:send|reply|respond|choose|pick|say|give|name|please|you|your|example|hint|clue|category
    |options?|deadline|good\ luck|answer\ (?:with|by|like|each)|true\ or\ false)\b""",
    re.I | re.X,
)
_SENTENCE = re.compile(r"\D*[.!?]")
_ENDS_IN_A_FIGURE = re.compile(r"(?i)(?!round|question|step|game)[^#:]{0,40}\d")
_ADDED_ON_THE_WAY = re.compile(r"(?i)^[-_=*]{2}|://|\w@\w|\b(?:e-?mail|mailing list|scanned)\b")
# Outlook can put the writer's name before each inline comment.
_NAME_TAG = re.compile(r"^\*?\[[^\W\d][^\d\[\]]{0,40}\]\*? +(?=\S)")


@dataclass
class _Between:
    """The lines between two of ours."""

    before: Span
    is_asked: bool
    """It is under a question, or a line of the receipt."""
    marks: int
    lines: list[Line]


def with_insertions(lines: Sequence[Line], ours: Ours, questions: Questions) -> list[Line]:
    result: list[Line] = []
    gap = question = None
    for line in lines:
        result.append(line)
        if line.by is not By.QUOTE or line.marks > 1:
            continue
        if (span := line.span or _span_by_shape(line, ours)) is None:
            if gap:
                gap.lines.append(line)
            continue
        if gap:
            _mark_typed(gap, span, ours)
        else:
            _mark_typed_atop(result[:-1], ours.known and span.start in ours.openings)
        line.text = line.text.removesuffix(span.rest).strip()
        question = questions.number_at(line.text, question)
        beside = [Line(span.rest, line.marks, By.QUOTE)] if span.rest else []
        gap = _Between(span, bool(question or label_of(line.text)), line.marks, beside)
        result += beside
    if gap:
        _mark_typed(gap, None, ours)
    return result


def _span_by_shape(line: Line, ours: Ours) -> Span | None:
    """Without our mail, a line that looks like one of a receipt stands for all of it."""
    is_ours = not ours.known and is_as_we_write_it(line.text)
    return Span(0, max(ours.line_ends, default=0)) if is_ours else None


def end_of_newest(lines: Sequence[Line]) -> int:
    """Where the newest quoted mail ends. What was typed in older ones is an earlier move."""
    begun = False
    for n, line in enumerate(lines):
        if begun and line.by is By.CLIENT:
            return n
        begun = begun or (line.by is By.QUOTE and bool(WORD.search(line.text)))
    return len(lines)


def _mark_typed(gap: _Between, after: Span | None, ours: Ours) -> None:
    if not gap.lines or gap.before.end not in ours.line_ends:
        return
    is_whole = ours.known and (after is None or after.follows(gap.before))
    author = By.GUESSED if not is_whole else By.PLAYER if gap.is_asked else By.INSERTED
    for line in _typed(gap, after, ours) if ours.known else _probably_typed(gap):
        line.by = author
        line.text = _NAME_TAG.sub("", line.text)


def _mark_typed_atop(lines: Sequence[Line], is_above_ours: bool) -> None:
    """The cursor may have been on the quote's first line. Else that must be a lone figure."""
    worded = [line for line in lines if line.by is not By.CLIENT and WORD.search(line.text)]
    if any(line.by is not By.QUOTE for line in worded):
        return
    if is_above_ours or (len(worded) == 1 and _ENDS_IN_A_FIGURE.fullmatch(worded[0].text)):
        for line in worded:
            line.by = By.GUESSED


def _typed(gap: _Between, after: Span | None, ours: Ours) -> Iterator[Line]:
    """Where some of our words are missing, what stands in their place may be ours, garbled."""
    nothing_missing = after and after.follows(gap.before)
    is_typed_over = after.follows(gap.before, LONGEST_GUESSED) if after else _is_bottom_post(gap)
    for line in gap.lines if gap.is_asked or is_typed_over else ():
        words = words_in(line.text)
        if not line.text or (words and gap.is_asked and nothing_missing):
            yield line
        elif words and not ours.has_line(line.text):
            is_short_answer = gap.is_asked and len(words) < SEED
            if nothing_missing or is_short_answer or not ours.comes_next(line.text, gap.before.end):
                yield line


def _is_bottom_post(gap: _Between) -> bool:
    """Below the end of our mail may also be what a list or a mail filter added to it."""
    first = next((line.text for line in gap.lines if line.text), "")
    return not gap.marks and not _ADDED_ON_THE_WAY.search(first)


def _probably_typed(gap: _Between) -> Iterator[Line]:
    """With only the questions to go by: the short paragraph under one, unless it instructs."""
    begun = apart = False
    for line in gap.lines if gap.is_asked else ():
        words = words_in(line.text)
        if (begun and not words) or len(words) > LONGEST_GUESSED:
            return
        if _INSTRUCTION.match(line.text[:200]) or label_of(line.text):
            return
        if apart and not begun and _SENTENCE.fullmatch(line.text):
            return
        if words:
            begun = True
            yield line
        apart = not words
