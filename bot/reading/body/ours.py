"""Finds our own words in a reply, however the client has wrapped or laid them out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from bot.reading.body.lines import WORD, Line, Span, words_in

SEED = 3
"""How many words in a row it takes to find our place again."""
MOST_PLACES = 24
SHORTEST_PROSE = 5
RELAYED = "| "
"""Opens each line of a person's own words in our mail. Their writer may well type them again."""
_CLOSING = re.compile(r"^[?.!:,;\"'”’)\]_*♠♥♦♣]*(?: _{2,}[.?]?)?\s*(?:[-–—=]+>?\s)?")
_LABEL = re.compile(r"\s*(?:\d{1,2}|[A-Za-z])[.)]\s")


class Ours:
    """The words of the mails that we sent, end to end."""

    def __init__(self, texts: Sequence[str], known: bool) -> None:
        self.known = known
        """The texts are our whole mails, and not just their questions."""
        self.words: list[str] = []
        self.openings: set[int] = set()
        self._lines: list[tuple[str, int, int]] = []
        """Each with where its words start and end."""
        for text in texts:
            self.openings.add(len(self.words))
            for line in text.splitlines():
                start = len(self.words)
                self.words += words_in(line)
                self._lines.append((line, start, len(self.words)))
            self.words.append("")
        self.line_ends = {end for _, _, end in self._lines}
        self._labels = {start for line, start, _ in self._lines if _LABEL.match(line)}
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for at, seed in enumerate(zip(*(self.words[n:] for n in range(SEED)), strict=False)):
            self._places[seed].append(at)

    @cached_property
    def _wordings(self) -> set[tuple[str, ...]]:
        return {tuple(self.words[start:end]) for _, start, end in self._lines}

    @cached_property
    def _prose(self) -> dict[int, int]:
        """Where each line that is a sentence of our own ends, by its start."""
        relayed = {tuple(words_in(line)) for line, _, _ in self._lines if line.startswith(RELAYED)}
        return {
            start + (start in self._labels): end
            for line, start, end in self._lines
            if end - start >= SHORTEST_PROSE
            and line.rstrip('") ').endswith((".", "?", "!", ":"))
            and tuple(self.words[start:end]) not in relayed
        }

    def has_line(self, text: str) -> bool:
        return tuple(words_in(text)) in self._wordings

    def has_prose(self, start: int, end: int) -> bool:
        """Whether these words hold a whole sentence. An example is none, so it may be retyped."""
        return any(self._prose.get(at, end + 1) <= end for at in range(start, end))

    def comes_next(self, text: str, start: int) -> bool:
        """Whether the text is anywhere in the next stretch of our words."""
        return f" {' '.join(words_in(text))} " in f" {' '.join(self.words[start : start + 80])} "

    def place(self, lines: Sequence[Line]) -> None:
        """Gives each line its span, reading on from the line before wherever that fits."""
        worded = [(line, row) for line in lines if (row := words_in(line.text))]
        expected = None
        for (line, row), (_, below) in pairwise([*worded, (Line(""), [""])]):
            line.span = self._match(line.text, row, expected, below[0])
            expected = line.span.end if line.span else expected

    def _match(self, text: str, row: list[str], expected: int | None, below: str) -> Span | None:
        best, most = None, 0
        for start, skip, least in self._guesses(text, row, expected):
            size = self._shared(row, skip, start)
            if skip + size == len(row):
                ends_well = start + size in self.line_ends or self.words[start + size] == below
                if size >= least and (size > SEED or ends_well):
                    return Span(start, start + size)
                continue
            while size and start + size not in self.line_ends:
                size -= 1
            if size >= least and size > most:
                best, most = (start, skip), size
        if best is None:
            return None
        return Span(best[0], best[0] + most, _after(text, best[1] + most))

    def _guesses(
        self, text: str, row: list[str], expected: int | None
    ) -> Iterator[tuple[int, int, int]]:
        """Where in ours to start, how many of the line's words to skip, and the least match."""
        skips = (0, 1) if _LABEL.match(text) else (0,)
        if expected is not None:
            # A client may drop a list's numbers, or change them.
            starts = (expected, expected + 1) if expected in self._labels else (expected,)
            yield from ((start, skip, 1) for skip in skips for start in starts)
        for skip in skips:
            places = self._places.get(tuple(row[skip : skip + SEED]), [])[:MOST_PLACES]
            onward_first = sorted(places, key=lambda at: at < (expected or 0))
            yield from ((at, skip, SEED + (expected is not None)) for at in onward_first)

    def _shared(self, row: list[str], skip: int, start: int) -> int:
        size = 0
        while skip + size < len(row) and self.words[start + size] == row[skip + size]:
            size += 1
        return size


def _after(text: str, count: int) -> str:
    """The text past its first words and the punctuation that closes them."""
    words = WORD.finditer(text)
    end = max(next(words).end() for _ in range(count))
    return _CLOSING.sub("", text[end:]).strip()
