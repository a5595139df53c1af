"""An answer in words. It is sure only if it looks like a name or a title, and not like talk."""

from collections.abc import Iterator, Sequence
from functools import cache

from bot.reading.dictionary import is_name, is_ordinary
from bot.reading.moves import numbers
from bot.reading.moves.part import Message
from bot.reading.moves.patterns import Scan, is_common, words_of
from bot.reading.moves.tokens import END, LABEL, LINE, Lexeme, is_glued

Found = Iterator[tuple[int, str]]
_LONGEST, _LONGEST_PLAIN = 24, 3
_LABELS = ("q", "no", "nr", "number", "question")
_IN_TITLES = ("or", "is", "but", "nor", "it", "be")
_INSIDE = {"-", "/", ",", ":", ".", "?", "+", "#", "$", "%", "(", ")", "°", "<minus>"}


class AnswerTerminals:
    """The grammar's terminals for typed answers. Each yields every end and text that fits."""

    def __init__(self, message: Message) -> None:
        self._message, self._tokens = message, message.tokens
        scan, places = Scan("questions", self._tokens), range(len(self._tokens))
        famous = [range(at, end) for at in places for end in scan.ends("famous", at)]
        self._in_famous = {at for name in famous for at in name}
        self._inside_famous = {at for name in famous for at in name[1:]}
        self._never = {at for at in places if scan.ends("never_in_an_answer", at)}
        self._stretches = cache(lambda at, joined: list(self._stretches_from(at, joined)))

    def quoted(self, at: int) -> Found:
        tokens = self._tokens
        for end in range(at + 1, len(tokens)) if tokens[at].key == '"' else ():
            if tokens[end].key in ('"', LINE, END):
                touches = tokens[end - 1].end == tokens[end].start
                if tokens[end].key == '"' and end > at + 1 and touches:
                    yield end + 1, self._message.typed(at + 1, end).rstrip(",")
                return

    def name(self, at: int) -> Found:
        """Reads a name with no number at either end, unless it is a well-known one."""
        return ((end, typed) for end, typed in self._names(at) if not self._is_in_doubt(at, end))

    def name_in_doubt(self, at: int) -> Found:
        return ((end, typed) for end, typed in self._names(at) if self._is_in_doubt(at, end))

    def _is_in_doubt(self, at: int, end: int) -> bool:
        return self._may_begin_earlier(at, end) or self._may_go_on(at, end)

    def _may_begin_earlier(self, at: int, end: int) -> bool:
        """Whether the word before it may belong to it, as in "Yes Minister" or "go kart"."""
        tokens, word = self._tokens, self._tokens[at - 1]
        if word.kind != "word" or tokens[at - 2].kind != "mark":
            return False
        is_apart = word.key in numbers.OPENING_WORDS or word.key in words_of("before_an_answer")
        # If the whole is a name too, the two parses put each other in doubt.
        return not is_apart and end not in dict(self._names(at - 1))

    def _names(self, at: int) -> Found:
        for end, words in self._stretches(at, joined=True):
            if _is_name(words) and not self._has_loose_number(at, end):
                yield end, self._message.typed(at, end)

    def _may_go_on(self, at: int, end: int) -> bool:
        """Whether the number after it may belong to it, as in "Saturn 5" or "Round 2"."""
        tokens = self._tokens
        number = tokens[end + (tokens[end].key == "." and tokens[end - 1].key == "no")]
        is_all = at == 0 and end == len(tokens) - 2 and len(number.key) == 1
        last = tokens[end - 1].key
        is_numbered = last == "no" or (end == at + 1 and last in words_of("numbered_things"))
        return number.kind == "number" and (is_all or is_numbered)

    def numbered_name(self, at: int) -> Found:
        for end, words in self._stretches(at, joined=True):
            if _is_name(words) and self._has_loose_number(at, end) and not self._is_number(at, end):
                yield end, self._message.typed(at, end)

    def initial(self, at: int) -> Found:
        if self._tokens[at].kind == "word" and len(self._tokens[at].text) == 1:
            yield at + 1, self._tokens[at].text

    def figure(self, at: int) -> Found:
        start = at + (self._tokens[at].key in ("$", "<minus>"))
        for end, _ in numbers.amount(self._tokens, start):
            end += self._tokens[end].key in ("%", "°")
            yield end, self._message.typed(at, end)

    def title(self, at: int) -> Found:
        """Reads a title in capitals that has everyday words or marks: "To Be or Not to Be"."""
        for end, words in self._stretches(at, joined=False):
            capitals = [word for word in words[1:] if word.text[0].isupper() and word.key != "i"]
            small = [word for word in words if word.text.islower() and word.key not in _IN_TITLES]
            is_set_off = capitals and words[0].text.istitle() and all(map(_is_glue, small))
            if is_set_off and _ends_well(words) and words[-1].kind == "word":
                yield end, self._message.typed(at, end)

    def any_words(self, at: int) -> Found:
        for end, words in self._stretches(at, joined=True):
            ends_well = _ends_well(words) and words[-1].key not in words_of("before_a_time")
            if ends_well and words[-1].kind != "number":
                yield end, self._message.typed(at, end)

    def after_label(self, at: int) -> Found:
        """Reads any words that follow a question's number, unless they are plainly talk."""
        return self._unless_talk(at) if self._tokens[at - 1].key == LABEL else iter(())

    def whole_line(self, at: int) -> Found:
        """Reads a few words that fill their line, unless they are plainly talk."""
        for end, typed in self._unless_talk(at) if self._tokens[at - 1].key in (LINE, END) else ():
            if self._tokens[end].key in (LINE, END) and end - at <= _LONGEST_PLAIN + 1:
                yield end, typed

    def _unless_talk(self, at: int) -> Found:
        for end, typed in self.any_words(at):
            keys = {token.key for token in self._tokens[at:end]}
            is_hedged = end - at <= _LONGEST_PLAIN + 1 and keys & words_of("hedging")
            is_spelled = len(self._tokens[at].key) == 1 and self._tokens[at + 1].key in (
                "for",
                "as",
            )
            if not (is_hedged or is_spelled or keys & words_of("speakers")):
                yield end, typed

    def title_after_label(self, at: int) -> Found:
        """Those of them that are in capitals throughout, or in none and free of talk."""
        for end, typed in self.after_label(at):
            words = [token for token in self._tokens[at:end] if token.kind != "mark"]
            main = [word for word in words if not _is_glue(word)]
            is_plain = typed[1:].islower() and not (any(map(_is_talk, main)) or _has_a_tail(words))
            is_set_off = all(word.text[0].isupper() and not word.text.isupper() for word in main)
            is_long = len(words) > _LONGEST_PLAIN and all(word.kind == "word" for word in words)
            if is_long and (is_plain or is_set_off):
                yield end, typed

    def _stretches_from(self, at: int, joined: bool) -> Iterator[tuple[int, list[Lexeme]]]:
        """Runs of words in one line. If `joined`, only marks inside a word or after "Dr" pass."""
        tokens, words = self._tokens, []
        is_label = tokens[at].key in _LABELS and tokens[at + 1].kind == "number"
        can_start = tokens[at].kind != "mark" and tokens[at].text[0].isalnum() and not is_label
        if not can_start or is_glued(tokens, at) or at in self._inside_famous:
            return
        for n in range(at, min(at + _LONGEST, len(tokens))):
            if tokens[n].kind != "mark":
                words.append(tokens[n])
            elif not (self._is_inside(n) or self._parts_a_title(n, joined)):
                return
            if n in self._never and (n > at or tokens[n].key != "buzz"):
                return
            if self._can_end(n):
                yield n + 1, list(words)

    def _parts_a_title(self, at: int, joined: bool) -> bool:
        return self._tokens[at].key in (",", ":", "-") and (not joined or at in self._inside_famous)

    def _can_end(self, at: int) -> bool:
        if is_glued(self._tokens, at + 1) or at + 1 in self._inside_famous:
            return False
        return self._tokens[at].kind != "mark" or self._tokens[at].key in ("+", "#")

    def _is_inside(self, at: int) -> bool:
        before, mark = self._tokens[at - 1 : at + 1]
        if mark.key not in _INSIDE or before.end != mark.start or mark.key == ",":
            return False
        after = self._tokens[at + 1]
        if mark.key == "/" and not (before.text + after.text).isupper():
            return before.kind == "number"  # "AC/DC" is a name, but "Paris/Lyon" is two
        is_short = len(before.key) == 1 or before.key in words_of("abbreviations")
        if mark.text == "." and is_short and before.kind == after.kind == "word":
            return True
        return mark.key in ("+", "#") or (mark.end == after.start and after.kind != "mark")

    def _has_loose_number(self, at: int, end: int) -> bool:
        tokens = self._tokens
        return any(
            n not in self._in_famous and not is_glued(tokens, n) and not is_glued(tokens, n + 1)
            for n in range(at, end)
            if any(numbers.whole(tokens, n)) or tokens[n].kind == "number"
        )

    def _is_number(self, at: int, end: int) -> bool:
        kinds = {token.kind for token in self._tokens[at:end]}
        in_a_row = kinds == {"number"}
        return in_a_row or any(last == end for last, _ in self.figure(at))


def _is_glue(word: Lexeme) -> bool:
    return word.key in words_of("glue")


def _ends_well(words: Sequence[Lexeme]) -> bool:
    last = words[-1]
    return not _is_glue(last) or last.text[0].isupper() or len(words) == 1


def _is_name(words: Sequence[Lexeme]) -> bool:
    if not _ends_well(words):
        return False
    if len(words) == 2 and words[0].key in ("a", "an") and len(words[1].key) == 1:
        return False
    if len(words) == 1:
        key = words[0].key
        return len(key) == 1 or key in words_of("also_answers") or not is_common(key)
    return _is_plain(words) or _is_title(words)


def _is_plain(words: Sequence[Lexeme]) -> bool:
    """Whether it is a few words that chatter does not use, such as "sea otter"."""
    opening = words[0].key in words_of("articles")
    main = [word for word in words if not _is_glue(word) and word.kind == "word"]
    links = {word.key for word in words[opening:] if _is_glue(word)}
    if not 0 < len(main) <= _LONGEST_PLAIN or any(map(_is_talk, main)):
        return False
    is_linked = links <= words_of("links") and (opening or not _is_glue(words[0]))
    has_figures = bool(links) and any(word.kind == "number" for word in words)
    # In "obvs Paris" the capital shows where the name begins.
    has_lead = any(word.text.islower() for word in main[:-1]) and main[-1].text.istitle()
    return is_linked and not (has_figures or has_lead or _has_a_tail(words))


def _is_talk(word: Lexeme) -> bool:
    is_inflected = len(word.key) > 6 and word.key.endswith(("ing", "ed", "ly"))
    return word.key in words_of("talk") or (is_inflected and is_ordinary(word.key))


def _has_a_tail(words: Sequence[Lexeme]) -> bool:
    """Whether it opens with what could be the whole answer, as in "Canberra on a hunch"."""
    first, last = words[0].key, words[-1].key
    if not words[-1].text.islower() or last in words_of("kinds"):
        return False
    is_proper = is_name(first) and not is_ordinary(first)
    is_surname = is_name(last) and (len(words) == 2 or not is_ordinary(last))
    is_a_pair = len(words) > 3 and not any(map(_is_glue, words[:2]))
    return len(last) == 1 or is_a_pair or (is_proper and not is_surname)


def _is_title(words: Sequence[Lexeme]) -> bool:
    """Whether capitals show it to be a title. Those of a first word or "I" do not count."""
    spelled = [word for word in words if word.kind == "word"]
    if any(word.text.islower() and not _is_glue(word) for word in spelled):
        return False
    shown = [word for word in words[1:] if word.text[0].isupper() and not word.text.isupper()]
    shown = [word for word in shown if not word.text.startswith(("I'", "I’"))]
    first, keys = words[0], {word.key for word in words}
    is_adverb = first.key.endswith("ly") and _is_talk(first)
    opens_well = first.key in words_of("title_openers") or not (is_adverb or is_common(first.key))
    opens_well |= _is_glue(first)
    later_talk = any(word.key in words_of("talk") for word in shown)
    is_set_off = not first.text.islower() or first.key in ("the", "a")
    return bool(shown) and is_set_off and (opens_well or later_talk) and "or" not in keys
