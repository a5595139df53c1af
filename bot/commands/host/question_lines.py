"""What follows "add question", "fix question" and "accept", as a host types it."""

import re

from bot.questions.columns import FIELDS
from bot.sheets.text import tidy

# Longest first, so that "wrong answer:" is not taken for "answer:".
_NAMES = FIELDS | {"a": "answer", "text": "question"}
_LABEL = re.compile(
    rf"(?i)(?<![^\s,;?.!])({'|'.join(sorted(_NAMES, key=len, reverse=True))})\s*[:=]"
)
_SPOKEN_ANSWER = re.compile(r"(?i)(?:^|(?<=[?.!,;]))\s*(?:the )?answer(?: is| should be)?\s+")
_NUMBER = r"(?:(?:question|number|no\.?|q)\s*)?#?\s*([0-9]{1,9})\b"
_NUMBER_FIRST = re.compile(rf"(?i)\W*(?:for )?{_NUMBER}(?:\s*[:,=]|\.\s|\s-\s)?\s*(.*)")
_NUMBER_LAST = re.compile(rf"(?i)(.+?)(?: as an answer)? (?:for|to|on) {_NUMBER}(?:\W*please)?\W*")
_QUOTED = re.compile(r'["“]([^"“”]*)["”][.!]?')


def labelled_fields(words: str, opening: str) -> dict[str, str]:
    """By the sheet's column names. Words before any label belong to the field `opening`."""
    words = tidy(words).lstrip(":, ").removeprefix("- ")
    if not any(_NAMES[label[1].lower()] == "answer" for label in _LABEL.finditer(words)):
        words = _SPOKEN_ANSWER.sub(" answer: ", words, count=1)
    fields: dict[str, str] = {}
    field, start = opening, 0
    for label in _LABEL.finditer(words):
        value = words[start : label.start()]
        if _is_a_label(label[1], field, value, fields):
            if value.strip() or start:
                fields[field] = _unquoted(value)
            field, start = _NAMES[label[1].lower()], label.end()
    return fields | {field: _unquoted(words[start:])}


def _is_a_label(name: str, field: str, value: str, fields: dict[str, str]) -> bool:
    """Within a question, words such as "Name the theme:" or "Vitamin A:" are its own."""
    named, value = _NAMES[name.lower()], value.strip()
    if named in fields or (named == field and value):
        return False
    at_a_break = not value or value[-1] in '?.!,;"”'
    in_prose = field in ("question", "clues", "instructions", "comment") and named != "answer"
    return at_a_break or not (in_prose or len(name) == 1)


def _unquoted(value: str) -> str:
    value = value.strip().rstrip(",; ")
    found = _QUOTED.fullmatch(value)
    return found[1] if found else value


def number_first(words: str) -> tuple[int, str] | None:
    found = _NUMBER_FIRST.fullmatch(tidy(words))
    return (int(found[1]), found[2]) if found else None


def number_and_answer(words: str) -> tuple[int, str] | None:
    """From "12: Lima", or "Lima for question 12"."""
    words = tidy(words)
    first, last = number_first(words), _NUMBER_LAST.fullmatch(words)
    names_it = last and re.search(r"(?i)question|#", words[last.end(1) :])
    if last and (names_it or not first or last[1].strip(':"“” ').isdecimal()):
        return int(last[2]), _unquoted(last[1].lstrip(": "))
    if not first:
        return None
    return first[0], _unquoted(re.sub(r"(?i)^(?:answer|also)\s*:", "", first[1]))
