"""Weighs the words of an accepted answer that were not given, or were misspelled."""

from collections.abc import Sequence

from bot.reading.dictionary import is_ordinary
from bot.reading.judge import ruling
from bot.reading.judge.alignment import Alignment
from bot.reading.judge.asked import Asked
from bot.reading.judge.peers import is_region
from bot.reading.judge.ruling import Ruling
from bot.reading.judge.spelling import Likeness
from bot.reading.judge.tables import (
    CHATTER,
    GOES_WITHOUT_SAYING,
    GRAMMAR,
    KINDS,
    QUALIFIERS,
    SHIFTS,
    TITLES,
    UNIT_NAMES,
)
from bot.reading.judge.words import Word


def on_spelling(match: Alignment) -> Ruling:
    worst = min(match.pairs, key=lambda pair: pair.likeness)
    if worst.likeness == Likeness.OTHER_WORD:
        # In "Breakfast at Tiffany's", the other words vouch for a slip in one.
        vouched = sum(word.text not in GRAMMAR for word in match.found) > 2
        return ruling.LIKELY_TYPO if vouched else ruling.TYPO_OR_OTHER_WORD
    wanted, given = match.wanted[worst.wanted], match.given[worst.given]
    # Alone, "E" may be the letter, and not short for "east".
    if len(match.wanted) == 1 and wanted.is_letter and given.text != wanted.text:
        return ruling.TYPO_OR_OTHER_WORD
    rulings = {Likeness.ROUGH: ruling.LIKELY_TYPO, Likeness.TYPO: ruling.TYPO}
    return rulings.get(worst.likeness, ruling.SAME_WORDS)


def on_order(asked: Asked, match: Alignment) -> Ruling:
    places = [pair.given for pair in match.pairs if match.wanted[pair.wanted].text not in GRAMMAR]
    if places == sorted(places):
        return ruling.SAME_WORDS
    # Lists, dates, "Curie, Marie" and "Thames River" read the same either way round.
    loose = len(match.clauses) > 1 or any(
        word.text in KINDS | {"and", "of"} or word.is_number or word.clause > 0
        for word in match.wanted
    )
    several_numbers = sum(word.is_number for word in match.wanted) > 1
    is_score = several_numbers and all(w.is_number or w.text == "to" for w in match.wanted)
    return ruling.SAME_WORDS if loose and not (asked.in_order or is_score) else ruling.OTHER_ORDER


def on_missing(asked: Asked, match: Alignment) -> Ruling:
    strange = [
        word
        for at, word in match.spare.items()
        if match.touches(at) and word.text not in CHATTER and not asked.echoes(word)
    ]
    if _swapped(match.missing, strange, KINDS) or _swapped(match.missing, strange, TITLES):
        return ruling.PARTLY_DIFFERENT
    missing = [word for word in match.missing if not _can_go(asked, match, word)]
    if not missing:
        return ruling.SHORT_FORM if match.missing else ruling.SAME_WORDS
    if any(word.is_number for word in missing) and any(word.is_number for word in strange):
        return ruling.OTHER_NUMBER
    if _swapped(missing, strange, QUALIFIERS) or _swapped(missing, strange, UNIT_NAMES):
        return ruling.NEIGHBOUR
    if any(word.text == "minus" for word in missing):
        return ruling.OTHER_NUMBER
    if any(len(word.text) == 1 for word in missing) and any(len(w.text) == 1 for w in strange):
        return ruling.NEIGHBOUR
    if any(word.text not in GRAMMAR for word in strange):
        return ruling.PARTLY_DIFFERENT
    return ruling.MOST_OF_IT if _is_most(asked, match, missing) else ruling.PART_OF_IT


def _swapped(missing: Sequence[Word], strange: Sequence[Word], table: frozenset[str]) -> bool:
    return all(any(word.text in table for word in side) for side in (missing, strange))


def _can_go(asked: Asked, match: Alignment, word: Word) -> bool:
    if word.bracketed or word.text in GRAMMAR:
        return True
    if word.text in SHIFTS | QUALIFIERS:
        return word.text in ("bc", "bce") and asked.echoes(word)
    if word.text in KINDS and word.capital and all(is_ordinary(w.text) for w in match.found):
        # "Coral" is not the Coral Sea, unless a sea was asked for.
        return asked.echoes(word)
    clause = [other for other in match.wanted if other.clause == word.clause]
    is_address = word.clause > 0 and is_region(clause) and not is_region(match.found[:1])
    # Elsewhere in the question, a word may be a clue or a decoy, and not a part given away.
    return is_address or word.text in GOES_WITHOUT_SAYING or asked.seeks(word)


def _is_most(asked: Asked, match: Alignment, missing: Sequence[Word]) -> bool:
    """Enough that a host would more likely take it than not."""
    if all(word.text in UNIT_NAMES for word in missing):
        return True
    if any(word.is_number or word.text in SHIFTS | QUALIFIERS for word in missing):
        return False
    if all(map(asked.echoes, missing)):
        return True
    if any(word.text == "and" for word in match.wanted):
        return False
    found = sum(word.text not in GRAMMAR for word in match.found)
    return found > len(missing) or (found == len(missing) and match.wanted[0] in match.found)
