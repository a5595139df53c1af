"""Where a signature may begin. The grammar decides whether it does, since "Paris" is a name too."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.reading.dictionary import is_name, is_ordinary
from bot.reading.moves.part import Message, anywhere
from bot.reading.moves.patterns import Scan, words_of
from bot.reading.moves.tokens import END, LINE, Lexeme

_CONTACT = re.compile(
    r"\d{3}[-. ]\d{4}\b|\+\d[\d ().-]{7}|\b0\d{2,4} \d{3,6}\b|\w@\w+[.-]\w|\bwww\.|://"
    r"|(?i:\b(?:she|he|they)/(?:her|him|them)\b)"
)
_LONGEST_NAME, _MOST_LINES = 5, 16


class Signature(NamedTuple):
    start: int
    end: int
    is_plain: bool
    """It is set apart, signed off or has a way to reach its writer, so it is hardly a move."""


class Frame:
    def __init__(self, message: Message, options: frozenset[str]) -> None:
        """`options` has the words that the asks offer, which are nobody's name."""
        self._message, self._tokens, self._options = message, message.tokens, options
        terminals = {"person": self._person, "known": self._known, "initial": self._initial}
        self.scan = Scan("common", self._tokens, terminals | anywhere(self._tokens))

    def _initial(self, at: int) -> Iterator[tuple[int, None]]:
        if self._tokens[at].text.isupper() and len(self._tokens[at].key) < 3:
            yield at + 1, None

    def _known(self, at: int) -> Iterator[tuple[int, None]]:
        """The sender, a host or the bot."""
        while self._tokens[at].key in self._message.names:
            yield (at := at + 1), None

    def _person(self, at: int) -> Iterator[tuple[int, None]]:
        tokens, named = self._tokens, False
        if tokens[at - 1].kind == "number":  # "12 Jan" and "42nd Street" run on from their figures
            return
        for n in range(at, min(at + 2 * _LONGEST_NAME, len(tokens))):
            token = tokens[n]
            is_short = len(tokens[n - 1].key) == 1 or tokens[n - 1].key in words_of("abbreviations")
            if n > at and token.text == "." and is_short:
                continue
            if self._is_short_for_a_name(token) or self._is_a_name(token):
                named = True
            elif not self._may_be_in_a_name(token, named):
                return
            if named and not (token.text.islower() and token.key in words_of("glue")):
                yield n + 1, None

    def _is_short_for_a_name(self, token: Lexeme) -> bool:
        """As "Norm" is for the sender, Norman."""
        is_short = token.text.istitle() and len(token.key) > 2 and token.key not in self._options
        names = self._message.names
        return token.key in names or (is_short and any(n.startswith(token.key) for n in names))

    def _is_a_name(self, token: Lexeme) -> bool:
        is_taken = token.key in self._options or token.key in words_of("never_in_a_signature")
        is_initials = len(token.key) < 2 + token.text.isupper()
        is_talk = token.key in words_of("talk") and token.key not in words_of("also_names")
        if token.kind != "word" or is_taken or is_initials or is_talk:
            return False
        is_unheard_of = not token.text.isupper() and not is_ordinary(token.key)
        if token.text.islower():
            return is_name(token.key) and is_unheard_of
        return is_name(token.key) or is_unheard_of or token.key in words_of("also_names")

    def _may_be_in_a_name(self, token: Lexeme, begun: bool) -> bool:
        """After a first name, any word with a capital will do."""
        key = token.key
        if token.kind != "word":
            return False
        if len(key) == 1 or key in words_of("abbreviations"):
            return token.text[0].isupper()
        is_free = key not in words_of("talk") or key in words_of("also_names")
        return begun and is_free and (token.text[0].isupper() or key in words_of("in_names"))

    def signatures(self) -> Iterator[Signature]:
        """Each runs to the end of the message, or to a postscript."""
        lines = self.lines()
        end = next((line for line in lines[1:] if self.scan.ends("postscript", line.start)), None)
        lines = lines[: lines.index(end)] if end else lines
        reachable = False
        for line in reversed(lines[1:][-_MOST_LINES:]):
            reachable |= self._has_contact(line)
            closes = line.stop in self.scan.ends("closing", line.start)
            if closes or self._is_signed(line) or self._has_contact(line):
                apart = self._tokens[line.start - 1].text.count("\n") > 1
                yield Signature(line.start, lines[-1].stop, apart or reachable)
            elif not self._is_a_detail(line):
                return

    def lines(self) -> list[range]:
        places = groupby(range(len(self._tokens)), lambda n: self._tokens[n].key in (LINE, END))
        runs = [list(run) for is_break, run in places if not is_break]
        return [range(run[0], run[-1] + 1) for run in runs]

    def _is_signed(self, line: range) -> bool:
        """A name, perhaps with a title after it."""
        for end in self.scan.ends("signed", line.start):
            has_title = self._tokens[end].key in (",", "/", "-", "(")
            is_full = end - line.start > 1 and self._tokens[end].key == "/"
            titled = has_title and self._is_a_detail(range(end, line.stop), digits=is_full)
            if end == line.stop or titled:
                return True
        return False

    def _has_contact(self, line: range) -> bool:
        found = _CONTACT.search(self._message.typed(line.start, line.stop))
        return bool(found) and not self._speaks(line)

    def _is_a_detail(self, line: range, digits: bool = True) -> bool:
        """A job, a firm, a street or a motto."""
        tokens = self._tokens[line.start : line.stop]
        if tokens[0].key == '"' and len(tokens) > 5:
            return True
        words = [token for token in tokens if token.kind == "word"]
        small = [w for w in words if w.text.islower() and w.key not in words_of("glue")]
        is_plain = digits or not any(token.kind == "number" for token in tokens)
        return bool(words) and 3 * len(small) < len(words) and is_plain and not self._speaks(line)

    def _speaks(self, line: Sequence[int]) -> bool:
        return any(self._tokens[n].key in words_of("never_in_a_signature") for n in line)

    def assent(self, signatures: Sequence[Signature]) -> bool | None:
        """Whether the message is just a yes or a no, with its courtesies."""
        ends = {len(self._tokens) - 1, *(each.start for each in signatures)}
        said = [word for word in ("yes", "no") if ends & set(self.scan.ends(f"just_{word}", 0))]
        return said == ["yes"] if said else None
