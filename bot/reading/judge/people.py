"""Rules on a person's name, where the surname counts and a first name must not contradict it."""

from collections.abc import Sequence

from bot.reading.dictionary import is_name, is_ordinary
from bot.reading.judge import ruling
from bot.reading.judge.alignment import Alignment
from bot.reading.judge.asked import Asked
from bot.reading.judge.ruling import Ruling
from bot.reading.judge.tables import (
    CHATTER,
    GRAMMAR,
    JUNIOR,
    KINDS,
    NICKNAMES,
    PARTICLES,
    QUALIFIERS,
    TEAM_WORDS,
    TITLES,
)
from bot.reading.judge.words import Word

_NOT_IN_A_NAME = (GRAMMAR - PARTICLES - {"i", "will"}) | TEAM_WORDS | {"or"}


def names_a_person(asked: Asked, wanted: Sequence[Word]) -> bool:
    """A "who" may be a band, a team or a Henry VIII, and none of those has a surname."""
    names = _names(wanted)
    if not 2 <= len(names) <= 6 or names[0].clause != names[-1].clause:
        return False
    if any(word.is_number or word.text in _NOT_IN_A_NAME for word in names):
        return False
    if asked.question.judging == "person":
        return True
    first = names[0].text
    is_forename = first not in QUALIFIERS and (is_name(first) or not is_ordinary(first))
    return (asked.who or asked.whole_name) and is_forename and names[-1].text not in KINDS


def has_surname(asked: Asked, match: Alignment) -> bool:
    return names_a_person(asked, match.wanted) and _names(match.wanted)[-1] in match.found


def _names(words: Sequence[Word]) -> list[Word]:
    """King is a title before a name, and a surname after one."""
    names = [word for word in words if not word.bracketed and word.text not in JUNIOR]
    while len(names) > 1 and names[0].text in TITLES:
        names.pop(0)
    return names


def rule_on_name(asked: Asked, match: Alignment) -> tuple[Ruling, set[int]]:
    """Also gives the places of the given words that this accounts for."""
    *forenames, surname = _names(match.wanted)
    others = {
        at: word
        for at, word in match.spare.items()
        if match.touches(at) and _could_be_a_name(asked, word)
    }
    if surname not in match.found:
        if asked.whole_name and not others:
            return ruling.PART_OF_IT, set()
        only_a_forename = all(word is forenames[0] for word in match.found)
        if others:
            return ruling.OTHER_PERSON if only_a_forename else ruling.PARTLY_DIFFERENT, set()
        return ruling.MOST_OF_IT if asked.echoes(surname) else ruling.PART_OF_IT, set()
    place = match.places[match.found.index(surname)]
    before = {at: word for at, word in others.items() if at < place}
    return _on_forenames(asked, match, forenames, list(before.values())), set(before)


def _could_be_a_name(asked: Asked, word: Word) -> bool:
    if len(word.text) == 1:
        return not word.is_number
    if word.text in GRAMMAR | TITLES | CHATTER or word.is_number:
        return False
    if asked.echoes(word):
        return any(own.capital and own.text == word.text for own in asked.words[1:])
    return word.capital or is_name(word.text) or not is_ordinary(word.text)


def _on_forenames(
    asked: Asked, match: Alignment, forenames: Sequence[Word], others: Sequence[Word]
) -> Ruling:
    lacking = [word for word in forenames if word in match.missing and word.text not in PARTICLES]
    strange = [word for word in others if not _stands_for(word, lacking)]
    has_first = forenames[0] not in lacking or len(strange) < len(others)
    if not strange:
        if has_first:
            return ruling.SHORT_FORM if lacking else ruling.SAME_WORDS
        if asked.whole_name:
            return ruling.NAME_INCOMPLETE
        # "Which Bronte sister...?" is not answered by "Bronte".
        return ruling.SURNAME if any(map(asked.is_news, match.found)) else _echoed(asked, match)
    if has_first or len(lacking) < len(forenames) - sum(w.text in PARTICLES for w in forenames):
        if lacking or any(len(word.text) == 1 for word in forenames):
            return ruling.PARTLY_DIFFERENT
        return ruling.EXTRA_WORDS
    if all(asked.echoes(word) and is_ordinary(word.text) for word in strange):
        return ruling.EXTRA_WORDS
    if any(_could_be_another_form(word, forenames[0]) for word in strange):
        return ruling.OTHER_FORENAME
    return ruling.OTHER_PERSON


def _could_be_another_form(word: Word, forename: Word) -> bool:
    """As "Peter" is of Pyotr, or "Magic" of Earvin."""
    return word.text[0] == forename.text[0] or (len(word.text) > 1 and not is_name(word.text))


def _echoed(asked: Asked, match: Alignment) -> Ruling:
    """The surname is in the question, or is a word such as King."""
    surname = match.found[-1]
    if surname.text in asked.offered or not asked.echoes(surname):
        return ruling.SURNAME
    return ruling.PART_OF_IT


def _stands_for(word: Word, names: Sequence[Word]) -> bool:
    """As an initial, a run of initials, a nickname or the start of the name."""
    initials = "".join(name.text[0] for name in names)
    return initials.startswith(word.text) or any(
        name.text.startswith(word.text)
        or (len(name.text) == 1 and word.text.startswith(name.text))
        or any(word.text in group and name.text in group for group in NICKNAMES)
        for name in names
    )
