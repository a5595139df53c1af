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


def find_quotes(text: str, sent: Sequence[str], known: bool) -> tuple[list[Line], Ours]:
    """The lines with the quoted ones marked. `sent` has whole mails if `known`, else questions."""
    lines = with_introductions(lines_of(text))
    ours = Ours([_SUBJECT_LINE.sub("", mail) for mail in sent], known)
    ours.place(lines)
    mark_quotes(lines, ours)
    return lines, ours


def attributed(
    lines: Sequence[Line], ours: Ours, subject: str, sent: Sequence[str], questions: Questions
) -> list[Line]:
    """Copies of the lines, with what was typed inside the quote given to the player."""
    end = end_of_newest(lines)
    newest = [Line(line.text, line.marks, line.by, line.span) for line in lines[:end]]
    if any(label_of(line.text) for line in newest):
        quoted = _named_by(subject, sent) if any(line.span for line in newest) else []
        newest = list(with_corrections(newest, sent, quoted))
        if len(newest) != end:
            ours.place(newest)
    return [*with_insertions(newest, ours, questions), *lines[end:]]


def _named_by(subject: str, sent: Sequence[str]) -> list[str]:
    """No two of a token's receipts have the same subject."""
    theirs = " ".join(words_in(subject))
    return [m for m in sent if any(" ".join(words_in(s)) in theirs for s in subjects_of([m]))]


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
