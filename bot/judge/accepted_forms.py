"""The other answers that a key accepts or rejects: those in its notes, and obvious variants."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from bot.judge.thesaurus import Relation, relate
from bot.judge.word_lists import SYNONYMS
from bot.judge.words import senses, split_words
from rules.engine.questions import Question

_TAKEN = r"(?:accept(?:ed|able)?|allow(?:ed)?|ok|okay|fine)"
# A note is in brackets, or follows a semicolon.
_NOTE = re.compile(r"[(\[]([^()\[\]]*)[)\]]|;([^;()\[\]]*)")
_REJECTS = re.compile(
    rf"(?:but )?(?:(?:do not|don['’]t|never) {_TAKEN}|reject|not)\b:? (.+)"
    rf"|(.+?) (?:is |are )?(?:not {_TAKEN}|wrong)",
    re.I,
)
_ACCEPTS = re.compile(
    rf"(?:(?:also |we )?{_TAKEN}|also known as|also|or(?! not)|aka|a\.k\.a\.):? (.+)"
    rf"|(.+?) (?:is |are )?(?:also )?{_TAKEN}(?: too)?",
    re.I,
)
_REMARK = re.compile(r",? \b(?:who|which) (?:was|is)\b| - |; ")
_STYLED = re.compile(r"(?<=[A-Za-z])[!$@](?=[A-Za-z])")
_LETTERS = {"!": "i", "$": "s", "@": "a"}


def with_notes_read(question: Question) -> Question:
    """Moves what a note such as "(doctor accepted)" names to the accepted or the wrong answers."""
    keys = (question.answer, *question.also)
    notes = [_text(note) for key in keys for note in _NOTE.finditer(key)]
    also = [name for note in notes if not _REJECTS.fullmatch(note) for name in _in(note, _ACCEPTS)]
    wrong = [name for note in notes for name in _in(note, _REJECTS)]
    answer, *others = map(_without_notes, keys)
    return replace(question, answer=answer, also=(*others, *also), wrong=(*question.wrong, *wrong))


def _text(note: re.Match[str]) -> str:
    return (note[1] or note[2] or "").strip()


def _in(note: str, wording: re.Pattern[str]) -> list[str]:
    found = wording.fullmatch(note)
    return re.split(r",? or |[,;/] ?(?=\D)", found[1] or found[2]) if found else []


def _without_notes(key: str) -> str:
    """Removes the accept and reject notes, and keeps other brackets."""

    def kept(note: re.Match[str]) -> str:
        return "" if _in(_text(note), _ACCEPTS) or _in(_text(note), _REJECTS) else note[0]

    return _NOTE.sub(kept, key).strip() or key


def symbols_as_letters(text: str) -> str:
    """Reads P!nk as Pink."""
    return _STYLED.sub(lambda symbol: _LETTERS[symbol[0]], text)


def forms(answer: str) -> Iterator[str]:
    yield from (answer, symbols_as_letters(answer), *_either(answer), *_synonyms(answer))
    if (remark := _REMARK.search(answer)) and len(answer[remark.end() :].split()) > 2:
        yield answer[: remark.start()]


def _either(answer: str) -> list[str]:
    """The sides of "ZUCCHINI or COURGETTE" and "Myanmar/Burma", but not of "Trick or Treat"."""
    sides = re.split(" or | ?/ ?", answer)
    is_marked = " / " in answer or (" or " in answer and all(map(str.isupper, sides)))
    return sides if is_marked or (len(sides) == 2 and _are_synonyms(*sides)) else []


def _are_synonyms(one: str, other: str) -> bool:
    return relate(senses(split_words(one)), senses(split_words(other))) >= Relation.LIKELY_SAME


def _synonyms(answer: str) -> list[str]:
    key = _key(answer)
    return [name for names in SYNONYMS if key in map(_key, names) for name in names]


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    """The same for "World War II" and "the world war 2"."""
    return "".join(word.text for word in split_words(text))
