"""From a whole mail to a move."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.reading.body.banners import without_bare_labels
from bot.reading.body.limits import UnreadableMail
from bot.reading.body.mime import WINMAIL
from bot.reading.body.questions import Questions
from bot.reading.body.signatures import (
    without_known_ending,
    without_prose_under_name,
    without_references,
)
from bot.reading.body.subject import MOVE_WORDS
from bot.reading.body.versions import versions
from bot.reading.moves import is_thanks, read_moves
from bot.reading.parsed import ParsedMail
from bot.reading.result import NO_MOVE, Problem, Reading
from rules.engine.asks import Asks, Quiz, Response


def read_mail(
    mail: ParsedMail,
    asks: Asks,
    held: Mapping[str, Any],
    names: Sequence[str] = (),
    endings: Collection[int] = (),
) -> Reading:
    """The move in the body, or if there is no sign of one, in the subject.

    `names` may greet or sign it, besides the one in From. `endings` are of their earlier mails.
    """
    if mail.body.problem:
        return Reading(problems=(mail.body.problem,))
    reader = _TextReader(asks, held, (mail.headers.sender_name, *names), endings)
    try:
        text, body = _read_body(mail, reader)
    except UnreadableMail as unreadable:
        return Reading(problems=(unreadable.problem,))
    if not body.has_no_move:
        return body
    subject = _read_subject(mail, reader)
    if subject.is_about_a_move:
        return replace(_proposed(subject), remark=True) if body.remark else subject
    problem = NO_MOVE if text or subject.remark else _why_wordless(mail.body.kinds)
    assent = None if text else subject.assent
    return Reading(problems=(problem,), remark=body.remark or subject.remark, assent=assent)


def says_only_thanks(mail: ParsedMail, names: Sequence[str]) -> bool:
    """In its subject too."""
    return is_thanks(mail.words, names) and not read_mail(mail, {}, {}, names).remark


@dataclass(frozen=True)
class _TextReader:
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
        mere_words = {name for name in names if takes_words(self.asks[name])}
        if not line[0].isdigit():
            names -= {name for name in mere_words if _is_bare_answer(reading.moves[name])}
        return bool(names)


def _read_body(mail: ParsedMail, reader: _TextReader) -> tuple[str, Reading]:
    """The first version of their words that is about a move, or else the surest."""
    questions, surest = Questions(reader.asks), None
    for text, is_guessed in versions(mail.lines(questions), questions, reader.unsigned):
        reading = reader.read(text)
        if reading.assent is not None and not surest:
            return text, reading
        if reading.moves or (reading.is_about_a_move and not is_guessed):
            return text, _proposed(reading) if is_guessed else reading
        surest = surest or (text, reading)
    assert surest
    return surest


def _read_subject(mail: ParsedMail, reader: _TextReader) -> Reading:
    subject, typed = mail.headers.subject, mail.typed_subject
    # Any title, or a robot's prefix, would do as an answer in words: these must show more.
    in_words = any(map(takes_words, reader.asks.values()))
    may_be_title = subject.startswith(typed) and not re.search(r"(?i)\d|\bpass\b|answer:", typed)
    if not typed or (in_words and may_be_title and "?" not in typed):
        return Reading()
    reading = reader.read(typed)
    is_an_option = not in_words and not re.search(r"\d", typed)
    return reading if is_an_option or MOVE_WORDS.within(typed) else _proposed(reading)


def _why_wordless(kinds: frozenset[str]) -> Problem:
    files = {
        kind for kind in kinds if kind.startswith(("image/", "audio/", "video/", "application/"))
    }
    if kinds & WINMAIL:
        return Problem("unreadable", "in_winmail")
    has_files = any(not kind.endswith(("-signature", "-mime", "-keys")) for kind in files)
    return Problem("unreadable", "only_attachments") if has_files else NO_MOVE


def _proposed(reading: Reading) -> Reading:
    return replace(reading, proposed=frozenset(reading.moves))


def takes_words(ask: object) -> bool:
    return isinstance(ask, Quiz) and not ask.options


def _is_bare_answer(move: Response) -> bool:
    return move.answer is not None and move.buzz is None


def _answers(reading: Reading) -> int:
    responses = (move for move in reading.moves.values() if isinstance(move, Response))
    return sum(response.answer is not None or response.passed for response in responses)
