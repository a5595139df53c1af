"""Rules on an answer that need not be exact, by comparing its words with one accepted answer."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from bot.judge import extra_words, missing_words, person_names, ruling
from bot.judge.alignment import Alignment, align
from bot.judge.asked import AskedFor
from bot.judge.ruling import Ruling
from bot.judge.same_kind import any_rivals, peers
from bot.judge.spelling import Likeness, same_root
from bot.judge.word_lists import CHATTER, GRAMMAR, JUNIOR, UNIT_NAMES
from bot.judge.words import Word, run_together

_CLOSED_SETS = re.compile(r"[a-z] [a-z]|(yes|true) (no|false)|(no|false) (yes|true)")


def rule_loosely(
    asked: AskedFor, wanted: Sequence[Word], given: Sequence[Word], known: Collection[str]
) -> Ruling:
    """Returns the worst finding. `known` holds the words of every accepted answer."""
    match = align(wanted, given)
    if _is_neighbour(asked, match):
        return ruling.NEIGHBOUR
    if not _shares_a_real_word(asked, match):
        return _on_resemblance(asked, match)
    findings = [found for found in _findings(asked, match, known) if found != ruling.SAME_WORDS]
    return ruling.worst(*findings, ruling.SAME_WORDS)


def _findings(asked: AskedFor, match: Alignment, known: Collection[str]) -> Iterator[Ruling]:
    yield extra_words.on_denial(asked, match)
    yield extra_words.on_guesses(asked, match, known)
    yield missing_words.on_spelling(match)
    settled: set[int] = set()
    if person_names.names_a_person(asked, match.wanted):
        on_name, settled = person_names.rule_on_name(asked, match)
        yield on_name
    else:
        yield missing_words.on_missing(asked, match)
    yield missing_words.on_order(asked, match)
    yield from extra_words.on_extras(asked, match, known, settled)


def _is_neighbour(asked: AskedFor, match: Alignment) -> bool:
    wanted, given = peers(match.wanted), peers(match.given)
    return any_rivals(
        wanted - given, given - wanted - (peers(asked.words) if given & wanted else set())
    )


def _shares_a_real_word(asked: AskedFor, match: Alignment) -> bool:
    """Whether they share a word other than "of", "River" or a word of the question."""
    found = _shared(asked, match)
    if any(map(asked.is_informative, found)) or person_names.has_surname(asked, match):
        return True
    missing = {word.text for word in match.missing if not word.bracketed}
    if asked.offers(found):
        return asked.offered.isdisjoint(missing)
    return bool(found) and missing <= GRAMMAR


def _shared(asked: AskedFor, match: Alignment) -> list[Word]:
    """The wanted words that were found. A word of the question never counts as a typo of one."""
    pairs = (
        p
        for p in match.pairs
        if p.likeness == Likeness.SAME or not asked.echoes(match.given[p.given])
    )
    return [match.wanted[pair.wanted] for pair in pairs if not match.wanted[pair.wanted].bracketed]


def _on_resemblance(asked: AskedFor, match: Alignment) -> Ruling:
    """Rules on an answer with no word in common, such as initials or another form."""
    wanted = [word for word in match.wanted if word.text not in GRAMMAR and not word.bracketed]
    given = [word for word in match.given if word.text not in GRAMMAR | CHATTER and not word.hedge]
    if _abbreviates(given, wanted) or _abbreviates(wanted, given):
        return ruling.INITIALS
    return _on_rival(asked, match, wanted, given) or _on_shared_root(asked, match, wanted, given)


def _on_rival(
    asked: AskedFor, match: Alignment, wanted: Sequence[Word], given: Sequence[Word]
) -> Ruling | None:
    """Finds what is wrong on its face: no answer, another number or another option."""
    novel = list(filter(asked.is_informative, given))
    point = list(filter(asked.is_informative, wanted)) or wanted
    if not match.unhedged:
        return ruling.NO_ANSWER
    if _is_amount(point) and _is_amount(novel):
        return _on_amounts(wanted if _is_amount(wanted) else point, novel)
    if asked.offers(wanted) and asked.offers(given) and not novel:
        return ruling.WRONG_OPTION
    return _on_counterpart(point or match.wanted, novel or match.unhedged)


def _on_counterpart(wanted: Sequence[Word], given: Sequence[Word]) -> Ruling | None:
    """Finds another of a closed set: George V for Edward VII, B for A, or no for yes."""
    if all(map(_is_numbered, (wanted, given))) and wanted[-1].text != given[-1].text:
        return ruling.OTHER_NUMBER
    opening = [word for word in given if word.clause == given[0].clause]
    pair = f"{run_together(wanted)} {run_together(opening)}"
    return ruling.NEIGHBOUR if _CLOSED_SETS.fullmatch(pair) else None


def _is_numbered(name: Sequence[Word]) -> bool:
    return len(name) == 2 and name[0].capital and name[1].is_number


def _on_shared_root(
    asked: AskedFor, match: Alignment, wanted: Sequence[Word], given: Sequence[Word]
) -> Ruling:
    novel = list(filter(asked.is_informative, given))
    if any(word.bracketed for word in match.found if asked.is_informative(word)):
        return ruling.PART_OF_IT
    if any(same_root(one.text, other.text) for one, other in product(wanted, novel)):
        return ruling.SAME_ROOT
    return ruling.OWN_WORDS if asked.wants_an_explanation else ruling.UNKNOWN


def _is_amount(words: Sequence[Word]) -> bool:
    has_number = any(word.is_number for word in words)
    return has_number and all(word.is_number or word.text in UNIT_NAMES for word in words)


def _on_amounts(wanted: Sequence[Word], given: Sequence[Word]) -> Ruling:
    if not any(all(word.is_number for word in side) for side in (wanted, given)):
        return ruling.OTHER_UNIT
    # As in "three sixty" for 360, and "'69" for 1969.
    number, said = wanted[0].text, "".join(word.text for word in given)
    is_short = said == number or (len(number) == 4 and said == number[2:])
    return ruling.MOST_OF_IT if is_short else ruling.OTHER_NUMBER


def _abbreviates(short: Sequence[Word], long: Sequence[Word]) -> bool:
    initials = "".join(word.typed[0] for word in long if word.text not in JUNIOR)
    return len(long) > 2 and run_together(short) == initials
