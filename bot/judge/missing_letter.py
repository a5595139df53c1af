"""Ruling on a word with one letter blanked. The player may give the letter, the word, or both."""

import re

from bot.judge import ruling
from bot.judge.ruling import Ruling
from bot.reading.dictionary import is_ordinary
from rules.engine.questions import Question

_PADDING = frozenset("the an letter missing is it its it's as in for word makes to make".split())


def rule_on_letter(question: Question, given: str) -> Ruling:
    before, _, after = question.text.lower().partition("?")
    whole = re.compile(f"{re.escape(before)}([a-z]){re.escape(after)}")
    letters = {_letter_in(word, whole) for word in _words(given)}
    fits = {letter for letter in filter(None, letters) if is_ordinary(before + letter + after)}
    fits |= letters & {question.answer.lower()}
    if not fits:
        return ruling.NO_WORD
    if fits == letters:
        return ruling.ACCEPTED
    # "a" may be only the article, and other words only chatter.
    return ruling.SEVERAL if letters - fits - {"", "a", "i"} else ruling.EXTRA_WORDS


def _words(given: str) -> list[str]:
    words = re.findall(r"[a-z](?:[a-z']*[a-z])?", given.lower())
    return [word for word in words if len(words) == 1 or word not in _PADDING]


def _letter_in(word: str, whole: re.Pattern[str]) -> str:
    found = whole.fullmatch(word)
    return found[1] if found else word if len(word) == 1 else ""
