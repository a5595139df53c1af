"""Weighs the given words that are no part of the answer: a sentence, a denial or other guesses."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from bot.reading.dictionary import is_name, is_ordinary
from bot.reading.judge import ruling
from bot.reading.judge.alignment import Alignment
from bot.reading.judge.asked import Asked
from bot.reading.judge.peers import any_rivals, is_region, peers
from bot.reading.judge.ruling import Ruling
from bot.reading.judge.tables import (
    ALTERNATIVES,
    CHATTER,
    GLOSSES,
    GRAMMAR,
    NEGATIONS,
    PREPOSITIONS,
    PRONOUNS,
    QUALIFIERS,
    SECOND_THOUGHTS,
    SHIFTS,
    UNIT_NAMES,
    VERBS,
)
from bot.reading.judge.words import Word

_IDLE = CHATTER | NEGATIONS | ALTERNATIVES | {"wait"}


def on_denial(asked: Asked, match: Alignment) -> Ruling:
    last = max(match.places)
    for at, word in match.spare.items():
        if word.text not in NEGATIONS and not word.negating:
            continue
        if word.clause in match.clauses:
            if at < last:
                return ruling.CHANGED_MEANING if asked.negative else ruling.NEGATION
            # "Paris not London" and "Bats are not birds" deny something else.
            if _ends_clause(match, at):
                return ruling.NEGATION
            if not asked.negative:
                return ruling.EXTRA_WORDS if word.text == "not" else ruling.CHANGED_MEANING
        elif at > last and (word.text in ("no", "nope") or _ends_clause(match, at)):
            return ruling.CHANGED_MEANING
    return ruling.SAME_WORDS


def _ends_clause(match: Alignment, at: int) -> bool:
    rest = (word for word in match.given[at + 1 :] if word.clause == match.given[at].clause)
    return all(word.text in GRAMMAR | CHATTER or word.negating for word in rest)


def on_guesses(asked: Asked, match: Alignment, known: Collection[str]) -> Ruling:
    """`known` holds the words of all the accepted answers."""
    news = _news(asked, match, known)
    has_or = any(word.text in ALTERNATIVES for word in match.spare.values())
    if has_or and news:
        is_gloss = _could_be_a_gloss(asked, match, list(news.values()))
        return ruling.MAYBE_SEVERAL if is_gloss else ruling.SEVERAL
    if _has_rival(match, list(news.values())):
        is_bare = all(word.text == "and" or at in news for at, word in match.spare.items())
        if is_bare and not any(word.bracketed for word in news.values()):
            return ruling.SEVERAL if not match.missing else ruling.PARTLY_DIFFERENT
        if is_bare or not all(word.is_number for word in news.values()):
            return ruling.MAYBE_SEVERAL
    return ruling.SAME_WORDS


def _could_be_a_gloss(asked: Asked, match: Alignment, news: Sequence[Word]) -> bool:
    """In "femur, or thigh bone", the second may be another name for the first."""
    is_everyday = all(_is_talk(word) and word.text not in asked.offered for word in news)
    is_a_name = match.found[0].capital and is_name(match.found[0].text)
    return is_everyday and not is_a_name and not _has_rival(match, news)


def _has_rival(match: Alignment, news: Sequence[Word]) -> bool:
    if all(word.is_number for word in match.wanted) and any(word.is_number for word in news):
        return True
    if all(word.is_letter for word in match.wanted) and any(word.is_letter for word in news):
        return True
    return any_rivals(peers(match.wanted), peers(news))


def on_extras(
    asked: Asked, match: Alignment, known: Collection[str], settled: Collection[int]
) -> Iterator[Ruling]:
    """`settled` holds the places of words that were ruled on as part of a name."""
    spare = {at: word for at, word in match.spare.items() if at not in settled}
    if spare or any(word.hedge for word in match.given):
        yield ruling.IN_A_SENTENCE
    news = {at: word for at, word in _news(asked, match, known).items() if at in spare}
    for at, word in spare.items():
        if word.clause in match.clauses and _changes_the_answer(asked, match, at):
            yield ruling.OTHER_NUMBER if word.text == "minus" else ruling.CHANGED_MEANING
    asides = []
    for clause, group in groupby(news.items(), key=lambda item: item[1].clause):
        if clause in match.clauses:
            yield from (_beside_the_answer(asked, match, at) for at, _ in group)
        else:
            asides.append(_in_an_aside(asked, match, dict(group)))
    yield from asides
    if asides.count(ruling.MAYBE_SEVERAL) > 1 and not match.missing:
        yield ruling.SEVERAL


def _news(asked: Asked, match: Alignment, known: Collection[str]) -> dict[int, Word]:
    """The spare words that could be another answer, less those that are denied."""
    offered = asked.offered
    if not any(word.text in offered for word in match.found):
        offered = set()
    spare = match.spare
    denials = {word.clause: at for at, word in spare.items() if word.text == "not"}
    return {
        at: word
        for at, word in spare.items()
        if word.text not in _IDLE
        and at < denials.get(word.clause, len(match.given))
        and (word.text in offered or (asked.is_news(word) and not _is_known(word, known)))
    }


def _is_known(word: Word, known: Collection[str]) -> bool:
    return word.text in known and not word.is_number


def _changes_the_answer(asked: Asked, match: Alignment, at: int) -> bool:
    word = match.given[at]
    if word.text in SHIFTS:
        return not asked.echoes(word) and (match.touches(at) or at < max(match.places))
    return word.text in QUALIFIERS and at + 1 in match.places and not asked.echoes(word)


def _beside_the_answer(asked: Asked, match: Alignment, at: int) -> Ruling:
    word = match.given[at]
    nearest = min(match.places, key=lambda place: abs(place - at))
    between = {other.text for other in match.given[min(at, nearest) + 1 : max(at, nearest)]}
    if word.text in asked.offered and asked.echoes(word):
        return ruling.MAYBE_SEVERAL
    if match.touches(at):
        return _touching_the_answer(asked, match, word, follows=at > nearest)
    if between & (SECOND_THOUGHTS | {"and"}):
        return ruling.MAYBE_SEVERAL
    if (at > nearest and between & (PREPOSITIONS | {"because"})) or _is_talk(word):
        return ruling.IN_A_SENTENCE
    return ruling.EXTRA_WORDS if between & GRAMMAR else ruling.MAYBE_SEVERAL


def _touching_the_answer(asked: Asked, match: Alignment, word: Word, follows: bool) -> Ruling:
    if follows and is_region([word]) and not is_region(match.found):
        return ruling.IN_A_SENTENCE
    if follows and word.text.endswith(("ed", "ly")) and _is_talk(word):
        return ruling.IN_A_SENTENCE
    if word.is_number:
        return ruling.CHANGED_MEANING
    if all(found.is_number for found in match.found):
        has_a_unit = any(own.text in UNIT_NAMES for own in asked.sought)
        return ruling.OTHER_UNIT if has_a_unit and word.text in UNIT_NAMES else ruling.EXTRA_WORDS
    if peers([word]):
        return ruling.CHANGED_MEANING
    # A word before the answer narrows it. One after it is a second guess, unless it ends a name.
    ends_a_name = match.found[-1].capital and is_ordinary(word.text)
    return ruling.MAYBE_SEVERAL if follows and not ends_a_name else ruling.EXTRA_WORDS


def _in_an_aside(asked: Asked, match: Alignment, news: Mapping[int, Word]) -> Ruling:
    """Rules on a clause that the answer is not in."""
    words = list(news.values())
    clause = [word for word in match.given if word.clause == words[0].clause]
    texts = {word.text for word in clause}
    follows = min(news) > max(match.places)
    if texts & SECOND_THOUGHTS or clause[0].text == "and" or texts & asked.offered:
        return ruling.MAYBE_SEVERAL
    if follows and (words[0].bracketed or clause[0].text in PREPOSITIONS or is_region(clause)):
        return ruling.IN_A_SENTENCE
    if follows and clause[0].text in GLOSSES:
        return ruling.EXTRA_WORDS
    if follows and all(word.is_number and len(word.text) == 4 for word in clause):
        return ruling.IN_A_SENTENCE
    is_sentence = len(clause) > len(words) + 1 or bool(texts & (PRONOUNS | VERBS))
    is_label = not follows and any(map(asked.echoes, clause))
    # "It's a dog" has the shape of a sentence, but only offers an answer.
    offers = len(words) == 1 and all(word.hedge or word in words for word in clause)
    if (is_sentence or is_label) and not offers:
        is_talk = all(_is_talk(word, opens=word is clause[0]) for word in words)
        return ruling.IN_A_SENTENCE if is_talk else ruling.EXTRA_WORDS
    return ruling.MAYBE_SEVERAL


def _is_talk(word: Word, opens: bool = False) -> bool:
    """An everyday word, and not a name."""
    return is_ordinary(word.text) and (opens or not word.capital) and not peers([word])
