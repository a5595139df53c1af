"""Rules on the words of an accepted answer that were left out, misspelled or reordered."""

from collections.abc import Callable, Sequence

from bot.judge import ruling
from bot.judge.alignment import Alignment
from bot.judge.asked import AskedFor
from bot.judge.ruling import Ruling
from bot.judge.same_kind import is_region
from bot.judge.spelling import Likeness
from bot.judge.word_lists import (
    CHATTER,
    GRAMMAR,
    KINDS,
    QUALIFIERS,
    SHIFTS,
    TITLES,
    UNIT_NAMES,
)
from bot.judge.words import Word
from bot.reading.dictionary import is_ordinary


def on_spelling(match: Alignment) -> Ruling:
    worst = min(match.pairs, key=lambda pair: pair.likeness)
    if worst.likeness == Likeness.OTHER_WORD:
        # In a long answer, the other words make a near miss in one likely to be a typo.
        vouched = sum(word.text not in GRAMMAR for word in match.found) > 2
        return ruling.LIKELY_TYPO if vouched else ruling.TYPO_OR_OTHER_WORD
    wanted, given = match.wanted[worst.wanted], match.given[worst.given]
    # Alone, "E" may be the letter, and not short for "east".
    if len(match.wanted) == 1 and wanted.is_letter and given.text != wanted.text:
        return ruling.TYPO_OR_OTHER_WORD
    rulings = {Likeness.ROUGH: ruling.LIKELY_TYPO, Likeness.TYPO: ruling.TYPO}
    return rulings.get(worst.likeness, ruling.SAME_WORDS)


def on_order(asked: AskedFor, match: Alignment) -> Ruling:
    places = [pair.given for pair in match.pairs if match.wanted[pair.wanted].text not in GRAMMAR]
    if places == sorted(places):
        return ruling.SAME_WORDS
    is_free = _is_reversible(match) and not (asked.in_order or _is_score(match.wanted))
    return ruling.SAME_WORDS if is_free else ruling.OTHER_ORDER


def _is_reversible(match: Alignment) -> bool:
    """Lists, dates, "Curie, Marie" and "Thames River" read the same either way round."""
    return len(match.clauses) > 1 or any(
        word.text in KINDS | {"and", "of"} or word.is_number or word.clause > 0
        for word in match.wanted
    )


def _is_score(words: Sequence[Word]) -> bool:
    return all(word.is_number or word.text == "to" for word in words)


def on_missing(asked: AskedFor, match: Alignment) -> Ruling:
    strange = {word.text for word in match.neighbours.values() if not asked.echoes(word)} - CHATTER
    if _swapped(_texts(match.missing), strange, KINDS.__contains__, TITLES.__contains__):
        return ruling.PARTLY_DIFFERENT
    missing = [word for word in match.missing if not _can_go(asked, match, word)]
    if not missing:
        return ruling.SHORT_FORM if match.missing else ruling.SAME_WORDS
    return _on_swap(_texts(missing), strange) or _on_part(asked, match, missing)


def _on_swap(missing: set[str], strange: set[str]) -> Ruling | None:
    if "minus" in missing or _swapped(missing, strange, lambda text: text[0].isdigit()):
        return ruling.OTHER_NUMBER
    kinds = QUALIFIERS.__contains__, UNIT_NAMES.__contains__, lambda text: len(text) == 1
    if _swapped(missing, strange, *kinds):
        return ruling.NEIGHBOUR
    return ruling.PARTLY_DIFFERENT if strange - GRAMMAR else None


def _texts(words: Sequence[Word]) -> set[str]:
    return {word.text for word in words}


def _swapped(missing: set[str], strange: set[str], *kinds: Callable[[str], bool]) -> bool:
    return any(any(map(is_one, missing)) and any(map(is_one, strange)) for is_one in kinds)


def _can_go(asked: AskedFor, match: Alignment, word: Word) -> bool:
    if word.bracketed or word.text in GRAMMAR:
        return True
    if word.text in SHIFTS | QUALIFIERS:
        return word.text in ("bc", "bce") and asked.echoes(word)
    if word.text in KINDS | TITLES:
        return asked.echoes(word) or _stands_alone(asked, match, word)
    # Elsewhere in the question, a word may be a clue or a decoy, and not a part given away.
    return _is_address(match, word) or asked.seeks(word)


def _stands_alone(asked: AskedFor, match: Alignment, dropped: Word) -> bool:
    """Whether the rest names it alone: "Everest" does, but "Coral" is not the Coral Sea."""
    is_name = not all(is_ordinary(word.text) for word in match.found)
    return is_name or (asked.who and dropped.text in TITLES)


def _is_address(match: Alignment, word: Word) -> bool:
    clause = [other for other in match.wanted if other.clause == word.clause]
    return word.clause > 0 and is_region(clause) and not is_region(match.found[:1])


def _on_part(asked: AskedFor, match: Alignment, missing: Sequence[Word]) -> Ruling:
    """Rules on part of the answer, by whether a host would likely accept it."""
    if _texts(missing) <= UNIT_NAMES:
        return ruling.MOST_OF_IT
    if any(word.is_number or word.text in SHIFTS | QUALIFIERS for word in missing):
        return ruling.PART_OF_IT
    is_enough = all(map(asked.echoes, missing)) or _is_most(match, len(missing))
    return ruling.MOST_OF_IT if is_enough else ruling.PART_OF_IT


def _is_most(match: Alignment, missing: int) -> bool:
    """Whether most of the answer is there. The first half is enough, but not part of a list."""
    found = len(_texts(match.found) - GRAMMAR) + (match.wanted[0] in match.found)
    return found > missing and "and" not in _texts(match.wanted)
