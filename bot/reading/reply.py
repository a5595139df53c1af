"""From a whole mail to a move.

`sent` holds the mails that this one may quote, each as its plain text, after a "Subject:" line if
that is known. Without them, the asks' own questions are all that can be recognised.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from bot.mail.message import Incoming
from bot.reading.body.banners import without_bare_labels
from bot.reading.body.inline import Passage, passages_in
from bot.reading.body.limits import Refused
from bot.reading.body.lines import By, Line
from bot.reading.body.mime import WINMAIL, body_of
from bot.reading.body.questions import Questions
from bot.reading.body.signatures import (
    without_known_ending,
    without_prose_under_name,
    without_references,
)
from bot.reading.body.subject import names_a_move, typed_in_subject
from bot.reading.body.versions import attributed, subjects_of, versions
from bot.reading.moves import read_moves
from bot.reading.result import NO_MOVE, Problem, Reading
from rules.engine.asks import Asks, Quiz, Response


def own_words_of(raw: bytes, sent: Sequence[str] = (), asks: Asks | None = None) -> str:
    """What the sender typed in the body, or "" if the mail is past a limit."""
    questions = Questions(asks or {})
    try:
        if body_of(raw).is_attached:
            return ""
        # Commands are sought in these words, so none may be ours.
        lines = [ln for ln in _lines(raw, sent, questions) if not sent or ln.by is not By.GUESSED]
        text = next(versions(lines, questions)).text
    except Refused:
        return ""
    rest, label = without_bare_labels(text)
    return rest if label.isupper() else text


def passages_of(raw: bytes, sent: Sequence[str] = ()) -> list[Passage]:
    """What the sender typed, each passage with the quoted lines above it."""
    questions = Questions({})
    try:
        return passages_in(_lines(raw, sent, questions), {By.PLAYER, By.INSERTED}, questions)
    except Refused:
        return []


def read_mail(
    raw: bytes,
    asks: Asks,
    held: Mapping[str, Any],
    sent: Sequence[str] = (),
    names: Sequence[str] = (),
    endings: Collection[int] = (),
) -> Reading:
    """The move in the body, or if there is no sign of one, in the subject.

    `names` may greet or sign it, besides the one in From. `endings` are of their earlier mails.
    """
    reader = _Reader(asks, held, (_headers(raw).sender_name, *names), endings)
    try:
        text, body = _read_body(raw, sent, reader)
    except Refused as refused:
        return Reading(problems=(refused.problem,))
    if _is_about_a_move(body) or body.assent is not None:
        return body
    subject = _read_subject(_headers(raw).subject, sent, reader)
    if _is_about_a_move(subject):
        return replace(_proposed(subject), remark=True) if body.remark else subject
    problem = NO_MOVE if text or subject.remark else _why_wordless(body_of(raw).kinds)
    assent = None if text else subject.assent
    return Reading(problems=(problem,), remark=body.remark or subject.remark, assent=assent)


@dataclass(frozen=True)
class _Reader:
    asks: Asks
    held: Mapping[str, Any]
    names: Sequence[str]
    endings: Collection[int]

    def moves(self, text: str) -> Reading:
        return read_moves(text, self.asks, self.held, self.names)

    def read(self, text: str) -> Reading:
        """A help desk's other figures are no move either."""
        bare = without_references(text)
        reading = self._unlabelled(bare)
        is_stray = bare != text and (reading.proposed or reading.problems)
        return Reading(problems=(NO_MOVE,), remark=reading.remark) if is_stray else reading

    def _unlabelled(self, text: str) -> Reading:
        """A label such as SECRET is an answer only where nothing else is."""
        rest, label = without_bare_labels(text)
        without = self.moves(rest)
        if not label or (label.isupper() and _answers(without)):
            return without
        whole = self.moves(text)
        if _answers(whole) > _answers(without) and not (whole.proposed and _answers(without)):
            return _proposed(whole) if label.isupper() else whole
        differs = _answers(whole) and not whole.proposed and whole.moves != without.moves
        return _proposed(without) if differs else without

    def unsigned(self, lines: Sequence[str]) -> list[str]:
        kept = without_known_ending(lines, self.endings, self._is_move)
        return without_prose_under_name(kept, self.names[0])

    def _is_move(self, line: str, if_likely: bool) -> bool:
        """Any name would do as an answer in words, so that takes a label or a buzz number."""
        reading = self.moves(line)
        if reading.assent is not None:
            return True
        names = reading.moves.keys() - (set() if if_likely else reading.proposed)
        mere_words = {name for name in names if _takes_words(self.asks[name])}
        if not line[0].isdigit():
            names -= {name for name in mere_words if _is_bare_answer(reading.moves[name])}
        return bool(names)


@lru_cache(maxsize=1)
def _headers(raw: bytes) -> Incoming:
    return Incoming(raw)


def _lines(raw: bytes, sent: Sequence[str], questions: Questions) -> list[Line]:
    return attributed(body_of(raw).text, _headers(raw).subject, sent, questions)


def _read_body(raw: bytes, sent: Sequence[str], reader: _Reader) -> tuple[str, Reading]:
    """The first version of their words that is about a move, or else the surest."""
    questions, surest = Questions(reader.asks), None
    for text, is_guessed in versions(_lines(raw, sent, questions), questions, reader.unsigned):
        reading = reader.read(text)
        if reading.assent is not None and not surest:
            return text, reading
        if reading.moves or (_is_about_a_move(reading) and not is_guessed):
            return text, _proposed(reading) if is_guessed else reading
        surest = surest or (text, reading)
    assert surest
    return surest


def _read_subject(subject: str, sent: Sequence[str], reader: _Reader) -> Reading:
    typed = typed_in_subject(subject, subjects_of(sent))
    # Any title, or a robot's prefix, would do as an answer in words: these must show more.
    takes_words = any(map(_takes_words, reader.asks.values()))
    may_be_title = subject.startswith(typed) and not re.search(r"(?i)\d|\bpass\b|answer:", typed)
    if not typed or (takes_words and may_be_title and "?" not in typed):
        return Reading()
    reading = reader.read(typed)
    is_an_option = not takes_words and not re.search(r"\d", typed)
    return reading if is_an_option or names_a_move(typed) else _proposed(reading)


def _why_wordless(kinds: frozenset[str]) -> Problem:
    files = {
        kind for kind in kinds if kind.startswith(("image/", "audio/", "video/", "application/"))
    }
    if kinds & WINMAIL:
        return Problem("unreadable", "in_winmail")
    has_files = any(not kind.endswith(("-signature", "-mime", "-keys")) for kind in files)
    return Problem("unreadable", "only_attachments") if has_files else NO_MOVE


def _is_about_a_move(reading: Reading) -> bool:
    return bool(reading.moves) or any(problem != NO_MOVE for problem in reading.problems)


def _proposed(reading: Reading) -> Reading:
    return replace(reading, proposed=frozenset(reading.moves))


def _takes_words(ask: object) -> bool:
    return isinstance(ask, Quiz) and not ask.options


def _is_bare_answer(move: Response) -> bool:
    return move.answer is not None and move.buzz is None


def _answers(reading: Reading) -> int:
    responses = (move for move in reading.moves.values() if isinstance(move, Response))
    return sum(response.answer is not None or response.passed for response in responses)
