"""Decides which lines are quoted, where a client's marks are missing or misleading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from bot.reading.body.lines import WORD, By, Line
from bot.reading.body.ours import RELAYED, Ours

SHORTEST_OPENING = 8
NARROWEST_WRAP = 60
_OUR_EXAMPLE_FOLLOWS = re.compile(r"(?:Reply|Send)\b.{0,200}\blike this:")


def mark_quotes(lines: Sequence[Line], ours: Ours) -> None:
    _mark_overflow(lines, ours)
    starts = [*_introduced(lines), *_examples(lines)]
    for run in _runs(lines) if ours.known else ():
        first, last = lines[run[0]].span, lines[run[-1]].span
        assert first and last
        if first.start in ours.openings and last.end - first.start >= SHORTEST_OPENING:
            starts.append(run[0])
        elif ours.has_prose(first.start, last.end) or lines[run[0]].text.startswith(RELAYED):
            _give_to_quote(lines[n] for n in run)
    _give_to_quote(lines[min(starts, default=len(lines)) :])


def _give_to_quote(lines: Iterable[Line]) -> None:
    for line in lines:
        line.by = By.QUOTE if line.by is By.PLAYER else line.by


def _introduced(lines: Sequence[Line]) -> Iterator[int]:
    """Where a quote starts that has an introduction and no marks. It runs to the mail's end."""
    worded = (n for n, line in enumerate(lines) if line.by is By.CLIENT or WORD.search(line.text))
    for above, n in pairwise(worded):
        introduction = lines[above]
        if introduction.by is By.CLIENT and not introduction.marks and lines[n].by is By.PLAYER:
            rest = takewhile(lambda at: lines[at].by is not By.CLIENT, range(n, len(lines)))
            # Some type their reply between the attribution and the marked lines.
            if not (introduction.text.endswith(":") and any(lines[at].marks for at in rest)):
                yield n


def _examples(lines: Sequence[Line]) -> Iterator[int]:
    """Where our example is quoted with neither marks nor an introduction."""
    for n, line in enumerate(lines):
        if line.by is By.PLAYER and _OUR_EXAMPLE_FOLLOWS.fullmatch(line.text):
            yield n


def _runs(lines: Sequence[Line]) -> Iterator[list[int]]:
    """Unmarked lines that follow one another in our mail too."""
    run_of: dict[int, int] = {}
    above, start = None, 0
    for n, line in enumerate(lines):
        if line.span and line.by is By.PLAYER:
            follows = above and not above.rest and line.span.follows(above)
            start = run_of[n] = start if follows else n
            above = line.span
        elif WORD.search(line.text):
            above = None
    return (list(run) for _, run in groupby(run_of, key=run_of.__getitem__))


def _mark_overflow(lines: Sequence[Line], ours: Ours) -> None:
    """A client that wraps a quoted line again may leave the end of it unmarked."""
    for n, (above, line) in enumerate(pairwise(lines), 1):
        if line.by is not By.PLAYER or above.by is not By.QUOTE or not line.text:
            continue
        if above.span:
            spills = bool(line.span and line.span.start == above.span.end not in ours.line_ends)
        else:
            between = n + 1 < len(lines) and lines[n + 1].marks > 0
            cut_short = len(above.text) >= NARROWEST_WRAP and above.text[-1] not in '.?!:)"'
            spills = not ours.known and between and cut_short
        if spills:
            line.by, line.marks = By.QUOTE, above.marks
