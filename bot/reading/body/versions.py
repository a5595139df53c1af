"""The sender's words in a mail, and fuller versions of them with what they typed in the quote."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.reading.body import limits
from bot.reading.body.inline import Trim, joined, passages_in, points_below
from bot.reading.body.insertions import end_of_newest, with_insertions
from bot.reading.body.introductions import with_introductions
from bot.reading.body.lines import By, Line, lines_of, words_in
from bot.reading.body.ours import Ours
from bot.reading.body.questions import Questions
from bot.reading.body.quotes import mark_quotes
from bot.reading.body.receipts import label_of, with_corrections

_SUBJECT_LINE = re.compile(r"\ASubject: (.*)\n")


class Version(NamedTuple):
    text: str
    is_guessed: bool = False
    """Some of it may be ours."""


def subjects_of(sent: Sequence[str]) -> list[str]:
    return [found[1] for mail in sent if (found := _SUBJECT_LINE.match(mail))]


class QuotedText:
    """A body's lines, with the quoted ones marked. Without `sent`, we know only `posed`."""

    def __init__(self, text: str, subject: str, sent: Sequence[str], posed: str = "") -> None:
        self._subject, self._sent = " ".join(words_in(subject)), sent
        self._ours = Ours([_SUBJECT_LINE.sub("", mail) for mail in sent] or [posed], bool(sent))
        self._lines = with_introductions(lines_of(text))
        self._ours.place(self._lines)
        mark_quotes(self._lines, self._ours)

    def lines(self, questions: Questions) -> list[Line]:
        """Each with its author, once what was typed inside the quote has been found."""
        end = end_of_newest(self._lines)
        newest = [Line(line.text, line.marks, line.by, line.span) for line in self._lines[:end]]
        if any(label_of(line.text) for line in newest):
            quoted = filter(self._is_answered, self._sent if any(ln.span for ln in newest) else ())
            newest = list(with_corrections(newest, self._sent, list(quoted)))
            if len(newest) != end:
                self._ours.place(newest)
        return [*with_insertions(newest, self._ours, questions), *self._lines[end:]]

    def _is_answered(self, mail: str) -> bool:
        """No two of a token's receipts have the same subject."""
        return any(" ".join(words_in(ours)) in self._subject for ours in subjects_of([mail]))


def versions(
    lines: Sequence[Line], questions: Questions, unsigned: Trim = list
) -> Iterator[Version]:
    """From the surest. If they say that their answers are in the quote, only the fullest."""
    present = {line.by for line in lines if line.text}
    further = [by for by in (By.INSERTED, By.GUESSED) if by in present]
    is_inline = bool(further) and _answers_inline(lines)
    for count in [len(further)] if is_inline else range(len(further) + 1):
        authors = {By.PLAYER, *further[:count]}
        text = joined(passages_in(lines, authors, questions, unsigned), questions)
        limits.check(len(text), limits.LONGEST_OWN_WORDS, "too_many_words")
        if text or count == len(further):
            yield Version(text, By.GUESSED in authors and not _points_below(lines))


def _answers_inline(lines: Sequence[Line]) -> bool:
    """Whether they say so, or have surely typed some other words between our lines."""
    inside = [n for n, line in enumerate(lines) if line.by is By.QUOTE] or [0]
    typed = (line.by is By.PLAYER and line.text for line in lines[inside[0] : inside[-1]])
    return any(typed) or _points_below(lines)


def _points_below(lines: Sequence[Line]) -> bool:
    quote = next((n for n, line in enumerate(lines) if line.by is not By.PLAYER), len(lines))
    return any(points_below(line.text) for line in lines[:quote])
