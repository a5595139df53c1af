"""Rules on a person's name, where the surname counts and a first name must not contradict it."""

from collections.abc import Sequence
from itertools import chain

from bot.judge import ruling
from bot.judge.alignment import Alignment
from bot.judge.asked import AskedFor
from bot.judge.ruling import Ruling
from bot.judge.thesaurus import is_someone
from bot.judge.word_lists import (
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
from bot.judge.words import Word, senses
from bot.reading.dictionary import is_name, is_ordinary

_NOT_IN_A_NAME = (GRAMMAR - PARTICLES - {"i", "will"}) | TEAM_WORDS | {"or"}


def names_a_person(asked: AskedFor, wanted: Sequence[Word]) -> bool:
    """Whether the answer is a name with a surname, and not a band, a team or Henry VIII."""
    names = _names(wanted)
    if not _is_shaped_like_a_name(names) or asked.wants_a_title:
        return False
    if asked.question.judging == "person":
        return True
    if known := senses(names):
        return is_someone(known) or (asked.who and _has_forename(names))
    return _has_forename(names) and (asked.who or asked.whole_name or _seeks_a_person(asked))


def _is_shaped_like_a_name(names: Sequence[Word]) -> bool:
    is_one_phrase = 2 <= len(names) <= 6 and names[0].clause == names[-1].clause
    return is_one_phrase and not any(w.is_number or w.text in _NOT_IN_A_NAME for w in names)


def _has_forename(names: Sequence[Word]) -> bool:
    first = names[0].text
    is_forename = first not in QUALIFIERS and (is_name(first) or not is_ordinary(first))
    return is_forename and names[-1].text not in KINDS


def _seeks_a_person(asked: AskedFor) -> bool:
    """Whether it asks for one person, as "Which aviator...?" and "Founder of..." do."""
    nouns = (*asked.sought, *asked.words[:2])
    known = (senses([word])[:2] for word in nouns if not word.text.endswith("s"))
    return any(sense.is_person and not sense.named for sense in chain(*known))


def has_surname(asked: AskedFor, match: Alignment) -> bool:
    return names_a_person(asked, match.wanted) and _names(match.wanted)[-1] in match.found


def _names(words: Sequence[Word]) -> list[Word]:
    """The name without leading titles. "King" is a title before a name, and a surname after."""
    names = [word for word in words if not word.bracketed and word.text not in JUNIOR]
    while len(names) > 1 and names[0].text in TITLES:
        names.pop(0)
    return names


def rule_on_name(asked: AskedFor, match: Alignment) -> tuple[Ruling, set[int]]:
    """Returns the ruling, and the indexes of the given words that it accounts for."""
    *forenames, surname = _names(match.wanted)
    others = {at: word for at, word in match.neighbours.items() if _could_be_a_name(asked, word)}
    if surname not in match.found:
        return _without_surname(asked, match, has_others=bool(others)), set()
    place = match.places[match.found.index(surname)]
    before = {at: word for at, word in others.items() if at < place}
    return _on_forenames(asked, match, forenames, list(before.values())), set(before)


def _without_surname(asked: AskedFor, match: Alignment, has_others: bool) -> Ruling:
    first, *_, surname = _names(match.wanted)
    if has_others:
        return ruling.OTHER_PERSON if match.found == [first] else ruling.PARTLY_DIFFERENT
    if asked.whole_name or not asked.echoes(surname):
        return ruling.PART_OF_IT
    return ruling.SHORT_FORM if asked.seeks(surname) else ruling.MOST_OF_IT


def _could_be_a_name(asked: AskedFor, word: Word) -> bool:
    if len(word.text) == 1:
        return not word.is_number
    if word.text in GRAMMAR | TITLES | CHATTER or word.is_number:
        return False
    if asked.echoes(word):
        return any(own.capital and own.text == word.text for own in asked.words[1:])
    return word.capital or is_name(word.text) or not is_ordinary(word.text)


def _on_forenames(
    asked: AskedFor, match: Alignment, forenames: Sequence[Word], others: Sequence[Word]
) -> Ruling:
    lacking = [word for word in forenames if word in match.missing and word.text not in PARTICLES]
    strange = [word for word in others if not _stands_for(word, lacking)]
    has_first = forenames[0] not in lacking or len(strange) < len(others)
    if not strange:
        return ruling.SHORT_FORM if has_first else _on_surname_alone(asked, match)
    if has_first or _has_any(match, forenames):
        return _on_added_name(forenames, lacking)
    return _on_other_forename(asked, forenames[0], strange)


def _has_any(match: Alignment, forenames: Sequence[Word]) -> bool:
    return any(word in match.found and word.text not in PARTICLES for word in forenames)


def _on_added_name(forenames: Sequence[Word], lacking: Sequence[Word]) -> Ruling:
    """Rules on an extra forename. If the key gives an initial, another suggests someone else."""
    has_initial = any(word.is_letter for word in forenames)
    return ruling.PARTLY_DIFFERENT if lacking or has_initial else ruling.EXTRA_WORDS


def _on_other_forename(asked: AskedFor, forename: Word, strange: Sequence[Word]) -> Ruling:
    if all(asked.echoes(word) and is_ordinary(word.text) for word in strange):
        return ruling.EXTRA_WORDS
    if any(_could_be_another_form(word, forename) for word in strange):
        return ruling.OTHER_FORENAME
    return ruling.OTHER_PERSON


def _could_be_another_form(word: Word, forename: Word) -> bool:
    """Whether it may be a variant or nickname: "Peter" for Pyotr, "Magic" for Earvin."""
    return word.text[0] == forename.text[0] or (len(word.text) > 1 and not is_name(word.text))


def _on_surname_alone(asked: AskedFor, match: Alignment) -> Ruling:
    """A surname alone is right, unless the question gives it or asks for the whole name."""
    if asked.whole_name:
        return ruling.NAME_INCOMPLETE
    is_given_away = all(map(asked.echoes, match.found)) and not asked.offers(match.found)
    return ruling.PART_OF_IT if is_given_away else ruling.SURNAME


def _stands_for(word: Word, names: Sequence[Word]) -> bool:
    """Whether the word is an initial, initials, a nickname or the start of one of the names."""
    initials = "".join(name.text[0] for name in names)
    return initials.startswith(word.text) or any(
        name.text.startswith(word.text)
        or (len(name.text) == 1 and word.text.startswith(name.text))
        or any(word.text in group and name.text in group for group in NICKNAMES)
        for name in names
    )
