"""One entry as the response to its question, and whether that is sure."""

import re
from collections.abc import Collection

from bot.reading.dictionary import is_name, is_ordinary
from bot.reading.moves.answer_entries import Entry, as_typed
from bot.reading.moves.numbers import as_number
from bot.reading.moves.part import DOUBT, Unclear
from bot.reading.moves.patterns import words_of
from bot.reading.moves.tokens import fold
from rules.engine.asks import HIGHEST_BUZZ, PASS, Quiz, Response, TossUp

_WANTS_A_NUMBER = re.compile(
    r"(?i)\bhow (many|much|old|long|far|tall|high)|\b(year|number|percent\w*|sum|square root)\b"
)


class OpenQuestion:
    """One question, with what the player has said of it before this entry."""

    def __init__(self, at: int, name: str, ask: Quiz, held: Response | None) -> None:
        self._at, self._name, self._ask = at, name, ask
        self._held = held or Response()
        self._wants_buzz = ask.missing(held) == ("buzz",)

    def response(self, entry: Entry) -> Response:
        self._mend(entry)
        ask = self._ask
        buzz = entry.buzz if isinstance(ask, TossUp) else None
        if self._is_answer_or_buzz(entry):
            raise Unclear("answer_or_buzz", self._name, number=as_typed(entry.answer or entry.buzz))
        match entry.answer:
            case None:
                return Response(buzz=buzz)
            case "pass", _:
                return PASS
            case "option", option if ask.options and option.letters[self._at]:
                return Response(option.letters[self._at], buzz)
            case "words" | "figure", typed if not ask.options:
                return Response(typed, buzz)
        given = as_typed(entry.answer)
        raise Unclear("not_an_option", self._name, given=given, options=list(ask.letters))

    def _mend(self, entry: Entry) -> None:
        """Decides by the held response whether "change 16 to 18" means the answer or the buzz."""
        old, held = entry.facts.get("old"), self._held
        if old is None or entry.answer is None or held == Response():
            return
        if old == str(held.buzz) != held.answer and as_typed(entry.answer).isdecimal():
            entry.answer, entry.buzz = None, int(as_typed(entry.answer))
        else:
            entry.facts["named" if fold(old) == fold(held.answer or "") else DOUBT] = None

    def _is_answer_or_buzz(self, entry: Entry) -> bool:
        """Whether it is a lone number that could be either the answer or the buzz number."""
        if entry.answer is None:
            return "bare" in entry.facts and not (self._ask.options or self._held.answer)
        if entry.buzz is not None or "named" in entry.facts:
            return False
        if entry.answer[0] == "option":
            return self._wants_buzz and as_typed(entry.answer).isdecimal()
        is_figure = entry.answer[0] == "figure" and self._may_be_buzz(entry.answer[1])
        return is_figure and (self._wants_buzz or not _WANTS_A_NUMBER.search(self._ask.text))

    def _may_be_buzz(self, figure: str) -> bool:
        number = as_number(figure)
        is_small = isinstance(number, int) and 0 <= number <= HIGHEST_BUZZ
        return isinstance(self._ask, TossUp) and is_small

    def is_doubtful(self, entry: Entry, beside: Collection[Entry], names: Collection[str]) -> bool:
        """`beside` has all the entries of the reply, and `names` those that may open or sign it."""
        facts, (kind, typed) = entry.facts, entry.answer or ("", "")
        if DOUBT in facts or ("skip" in facts and self._ask.optional):
            return True
        if kind == "words" and "named" not in facts:
            return self._may_be_talk(entry, beside, names)
        if kind == "figure" and "named" not in facts:
            return self._may_be_buzz(typed) and not _WANTS_A_NUMBER.search(self._ask.text)
        replaces_a_buzz = not kind and "bare" in facts and self._held.buzz is not None
        return replaces_a_buzz and "labelled" not in facts

    def _may_be_talk(self, entry: Entry, beside: Collection[Entry], names: Collection[str]) -> bool:
        """Whether the words may be chatter, since nothing else shows that they are an answer."""
        facts, held, typed = entry.facts, self._held, as_typed(entry.answer)
        is_labelled = "labelled" in facts and "spoken" not in facts
        replaces = held.answer not in (None, typed) and not is_labelled
        if (fold(typed) in names and not is_labelled) or (replaces and self._wants_buzz):
            return True
        if entry.buzz is not None:
            return replaces and "paired" not in facts
        if any(other.buzz is not None for other in beside):
            return not (is_labelled and _is_proper(typed))  # "2. Quito", but not "2. fiendish"
        is_awaited = held.buzz is not None and held.answer is None
        is_a_list = len(beside) > 2 and not isinstance(self._ask, TossUp) and not held.answer
        return not (is_labelled or is_awaited or is_a_list or len(typed) == 1)


def _is_proper(answer: str) -> bool:
    first = fold(answer.split()[0])
    return first not in words_of("talk") and (is_name(first) or not is_ordinary(first))
