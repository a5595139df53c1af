"""Rules on an answer whose meaning counts, against one accepted answer."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from bot.judge import people, ruling, shortfall, surplus
from bot.judge.alignment import Alignment, align
from bot.judge.asked import Asked
from bot.judge.peers import any_rivals, peers
from bot.judge.ruling import Ruling
from bot.judge.spelling import Likeness, same_root
from bot.judge.tables import CHATTER, GRAMMAR, JUNIOR, UNIT_NAMES
from bot.judge.words import Word, solid

_CLOSED_SETS = re.compile(r"[a-z] [a-z]|(yes|true) (no|false)|(no|false) (yes|true)")


def rule_loosely(
    asked: Asked, wanted: Sequence[Word], given: Sequence[Word], known: Collection[str]
) -> Ruling:
    """The least favourable finding stands. `known` holds the words of every accepted answer."""
    match = align(wanted, given)
    if _is_neighbour(asked, match):
        return ruling.NEIGHBOUR
    if not _has_substance(asked, match):
        return _on_resemblance(asked, match)
    findings = [found for found in _findings(asked, match, known) if found != ruling.SAME_WORDS]
    return ruling.worst(*findings, ruling.SAME_WORDS)


def _findings(asked: Asked, match: Alignment, known: Collection[str]) -> Iterator[Ruling]:
    yield surplus.on_denial(asked, match)
    yield surplus.on_guesses(asked, match, known)
    yield shortfall.on_spelling(match)
    settled: set[int] = set()
    if people.names_a_person(asked, match.wanted):
        on_name, settled = people.rule_on_name(asked, match)
        yield on_name
    else:
        yield shortfall.on_missing(asked, match)
    yield shortfall.on_order(asked, match)
    yield from surplus.on_extras(asked, match, known, settled)


def _is_neighbour(asked: Asked, match: Alignment) -> bool:
    wanted, given = peers(match.wanted), peers(match.given)
    return any_rivals(
        wanted - given, given - wanted - (peers(asked.words) if given & wanted else set())
    )


def _has_substance(asked: Asked, match: Alignment) -> bool:
    """Sharing "of", "River" or a word of the question is having nothing in common."""
    found = _shared(asked, match)
    if any(map(asked.is_news, found)) or people.has_surname(asked, match):
        return True
    missing = {word.text for word in match.missing if not word.bracketed}
    if asked.offers(found):
        return asked.offered.isdisjoint(missing)
    return bool(found) and missing <= GRAMMAR


def _shared(asked: Asked, match: Alignment) -> list[Word]:
    """A word of the question is no misspelling of the answer."""
    pairs = (
        p
        for p in match.pairs
        if p.likeness == Likeness.SAME or not asked.echoes(match.given[p.given])
    )
    return [match.wanted[pair.wanted] for pair in pairs if not match.wanted[pair.wanted].bracketed]


def _on_resemblance(asked: Asked, match: Alignment) -> Ruling:
    """With no word in common, it may still be the answer's initials or another form of it."""
    wanted = [word for word in match.wanted if word.text not in GRAMMAR and not word.bracketed]
    given = [word for word in match.given if word.text not in GRAMMAR | CHATTER and not word.hedge]
    if _abbreviates(given, wanted) or _abbreviates(wanted, given):
        return ruling.INITIALS
    return _on_rival(asked, match, wanted, given) or _on_kinship(asked, match, wanted, given)


def _on_rival(
    asked: Asked, match: Alignment, wanted: Sequence[Word], given: Sequence[Word]
) -> Ruling | None:
    """The reasons for a wrong that take no knowledge."""
    news = list(filter(asked.is_news, given))
    point = list(filter(asked.is_news, wanted)) or wanted
    if not match.unhedged:
        return ruling.NO_ANSWER
    if _is_amount(point) and _is_amount(news):
        return _on_amounts(wanted if _is_amount(wanted) else point, news)
    if asked.offers(wanted) and asked.offers(given) and not news:
        return ruling.WRONG_OPTION
    return _on_counterpart(point or match.wanted, news or match.unhedged)


def _on_counterpart(wanted: Sequence[Word], given: Sequence[Word]) -> Ruling | None:
    """George V for Edward VII, one letter for another, or "No, it isn't" for yes."""
    if all(map(_is_numbered, (wanted, given))) and wanted[-1].text != given[-1].text:
        return ruling.OTHER_NUMBER
    opening = [word for word in given if word.clause == given[0].clause]
    return ruling.NEIGHBOUR if _CLOSED_SETS.fullmatch(f"{solid(wanted)} {solid(opening)}") else None


def _is_numbered(name: Sequence[Word]) -> bool:
    return len(name) == 2 and name[0].capital and name[1].is_number


def _on_kinship(
    asked: Asked, match: Alignment, wanted: Sequence[Word], given: Sequence[Word]
) -> Ruling:
    news = list(filter(asked.is_news, given))
    if any(word.bracketed for word in match.found if asked.is_news(word)):
        return ruling.PART_OF_IT
    if any(same_root(one.text, other.text) for one, other in product(wanted, news)):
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
    return len(long) > 2 and solid(short) == initials
