"""From a whole mail to a move.

`sent` holds the mails that this one may quote, each as its plain text, after a "Subject:" line if
that is known. Without them, the asks' own questions are all that can be recognised.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from bot.mail.incoming import Incoming
from bot.reading.moves import read_moves
from bot.reading.result import Reading
from bot.reading.words import limits
from bot.reading.words.inline import Passage, joined, passages_in, points_below
from bot.reading.words.insertions import with_insertions
from bot.reading.words.introductions import with_introductions
from bot.reading.words.limits import Refused
from bot.reading.words.lines import By, Line, lines_of
from bot.reading.words.mime import body_of
from bot.reading.words.ours import Ours
from bot.reading.words.questions import Questions
from bot.reading.words.quotes import Matches, mark_quotes
from bot.reading.words.subject import typed_in_subject
from rules.engine.asks import Asks, Quiz

_SUBJECT_LINE = re.compile(r"\ASubject: (.*)\n")


def own_words_of(raw: bytes, sent: Sequence[str] = (), asks: Asks | None = None) -> str:
    """What the sender typed in the body, or "" if the mail is past a limit."""
    try:
        return next(_versions(raw, sent, asks or {}))
    except Refused:
        return ""


def passages_of(raw: bytes, sent: Sequence[str] = ()) -> list[Passage]:
    """What the sender typed, each passage with the quoted lines above it."""
    questions = Questions({})
    try:
        lines = _attributed(body_of(raw).text, sent, questions)
    except Refused:
        return []
    return passages_in(lines, {By.PLAYER, By.INSERTED}, questions)


def read_mail(
    raw: bytes,
    asks: Asks,
    held: Mapping[str, Any],
    sent: Sequence[str] = (),
    names: Sequence[str] = (),
) -> Reading:
    """The move in the body, or if there is no sign of one, in the subject."""
    try:
        for text in _versions(raw, sent, asks):
            reading = read_moves(text, asks, held, names)
            if reading.moves or any(problem.reason != "no_move" for problem in reading.problems):
                return reading
    except Refused as refused:
        return Reading(problems=(refused.problem,))
    return read_moves(_subject_words(raw, sent, asks), asks, held, names)


def _versions(raw: bytes, sent: Sequence[str], asks: Asks) -> Iterator[str]:
    """The words that are surely theirs, and then those with what they probably typed in a quote."""
    questions = Questions(asks)
    lines = _attributed(body_of(raw).text, sent, questions)
    sure = joined(lines, {By.PLAYER}, questions)
    versions = [sure]
    if any(line.by is By.INSERTED and line.text for line in lines):
        full = joined(lines, {By.PLAYER, By.INSERTED}, questions)
        versions = [full] if not sure or _answers_inline(lines, bool(sent)) else [sure, full]
    for text in versions:
        limits.check(len(text), limits.LONGEST_OWN_WORDS, "too_many_words")
        yield text


def _attributed(text: str, sent: Sequence[str], questions: Questions) -> list[Line]:
    texts = tuple(_SUBJECT_LINE.sub("", mail) for mail in sent) or tuple(questions.as_sent)
    lines, matches, ours = _quoted(text, texts, known=bool(sent))
    copies = [Line(line.text, line.marks, line.by) for line in lines]
    return with_insertions(copies, matches, ours, questions, known=bool(sent))


@lru_cache(maxsize=1)  # a reply is searched for commands, and then read for moves
def _quoted(text: str, sent: tuple[str, ...], known: bool) -> tuple[list[Line], Matches, Ours]:
    lines, ours = with_introductions(lines_of(text)), Ours(sent)
    matches = ours.follow(lines)
    mark_quotes(lines, matches, ours, known)
    return lines, matches, ours


def _answers_inline(lines: Sequence[Line], known: bool) -> bool:
    """Whether they say so, or have surely typed some other words inside the quote."""
    quote = next((n for n, line in enumerate(lines) if line.by is not By.PLAYER), len(lines))
    typed_inside = known and any(line.by is By.PLAYER and line.text for line in lines[quote:])
    return typed_inside or any(points_below(line.text) for line in lines[:quote])


def _subject_words(raw: bytes, sent: Sequence[str], asks: Asks) -> str:
    ours = [found[1] for mail in sent if (found := _SUBJECT_LINE.match(mail))]
    subject = Incoming(raw).subject
    typed = typed_in_subject(subject, ours)
    # Any title, or a robot's prefix, would do as an answer in words: these must show more.
    takes_any_words = any(isinstance(ask, Quiz) and not ask.options for ask in asks.values())
    may_be_title = subject.startswith(typed) and not re.search(r"(?i)\d|\bpass\b|answer:", typed)
    return "" if takes_any_words and may_be_title else typed
