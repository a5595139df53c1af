"""Ruling on a word with one letter blanked. The player may give the letter, the word, or both."""

import re

from bot.reading.dictionary import is_ordinary
from bot.reading.judge import ruling
from bot.reading.judge.ruling import Ruling
from rules.engine.questions import Question

_PADDING = frozenset("the an letter missing is it its it's as in for word makes to make".split())


def rule_on_letter(question: Question, given: str) -> Ruling:
    before, _, after = question.text.lower().partition("?")
    whole = re.compile(f"{re.escape(before)}([a-z]){re.escape(after)}")
    words = [word for word in re.findall(r"[a-z']+", given.lower()) if word.strip("'")]
    if len(words) > 1:
        words = [word for word in words if word not in _PADDING]
    letters = {_letter_in(word.strip("'"), whole) for word in words}
    fits = {
        letter
        for letter in letters
        if letter and (letter == question.answer.lower() or is_ordinary(before + letter + after))
    }
    if fits and fits == letters:
        return ruling.ACCEPTED
    if not fits:
        return ruling.NO_WORD
    # "a" may be only the article, and other words only chatter.
    return ruling.SEVERAL if letters - fits - {None, "a", "i"} else ruling.EXTRA_WORDS


def _letter_in(word: str, whole: re.Pattern[str]) -> str | None:
    found = whole.fullmatch(word)
    return found[1] if found else word if len(word) == 1 else None
