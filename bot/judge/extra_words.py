"""Rules on the given words outside the answer: a sentence, a denial or other guesses."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, product
from operator import attrgetter

from bot.judge import ruling
from bot.judge.alignment import Alignment
from bot.judge.asked import AskedFor
from bot.judge.ruling import Ruling
from bot.judge.same_kind import any_rivals, is_region, peers
from bot.judge.thesaurus import Relation, is_someone, relate
from bot.judge.word_lists import (
    ALTERNATIVES,
    CHATTER,
    GLOSSES,
    GRAMMAR,
    GROUPS,
    KINDS,
    NEGATIONS,
    PREPOSITIONS,
    PRONOUNS,
    QUALIFIERS,
    SECOND_THOUGHTS,
    SHIFTS,
    TITLES,
    UNIT_NAMES,
    VERBS,
)
from bot.judge.words import Word, meant, run_together, senses
from bot.reading.dictionary import is_name, is_ordinary

_IDLE = CHATTER | NEGATIONS | ALTERNATIVES | {"wait"}
_PLACING = {"in", "on", "at", "by", "of", "during", "because"}


def on_denial(asked: AskedFor, match: Alignment) -> Ruling:
    denials = (at for at, word in match.spare.items() if word.text in NEGATIONS or word.negating)
    return next(filter(None, (_denial_at(asked, match, at) for at in denials)), ruling.SAME_WORDS)


def _denial_at(asked: AskedFor, match: Alignment, at: int) -> Ruling | None:
    word, follows = match.given[at], at > max(match.places)
    if word.clause not in match.clauses:
        takes_back = follows and (word.text in ("no", "nope") or _ends_clause(match, at))
        return ruling.CHANGED_MEANING if takes_back else None
    if not follows:
        return ruling.CHANGED_MEANING if asked.negative else ruling.NEGATION
    return ruling.NEGATION if _ends_clause(match, at) else _denying_another(asked, word)


def _denying_another(asked: AskedFor, word: Word) -> Ruling | None:
    """Rules on a denial after the answer, as in "Paris not London" or "Bats are not birds"."""
    if asked.negative:
        return None
    return ruling.EXTRA_WORDS if word.text == "not" else ruling.CHANGED_MEANING


def _ends_clause(match: Alignment, at: int) -> bool:
    rest = (word for word in match.given[at + 1 :] if word.clause == match.given[at].clause)
    return all(word.text in GRAMMAR | CHATTER or word.negating for word in rest)


def on_guesses(asked: AskedFor, match: Alignment, known: Collection[str]) -> Ruling:
    """Rules on second guesses. `known` holds the words of all the accepted answers."""
    novel = _candidates(asked, match, known)
    words = list(novel.values())
    if novel and any(word.text in ALTERNATIVES for word in match.spare.values()):
        return ruling.MAYBE_SEVERAL if _could_be_a_gloss(asked, match, words) else ruling.SEVERAL
    return _on_rivals(match, novel) if _has_rival(match, words) else ruling.SAME_WORDS


def _on_rivals(match: Alignment, novel: Mapping[int, Word]) -> Ruling:
    is_bare = all(word.text == "and" or at in novel for at, word in match.spare.items())
    if is_bare and not any(word.bracketed for word in novel.values()):
        return ruling.PARTLY_DIFFERENT if match.missing else ruling.SEVERAL
    is_a_remark = not is_bare and all(word.is_number for word in novel.values())
    return ruling.SAME_WORDS if is_a_remark else ruling.MAYBE_SEVERAL


def _could_be_a_guess(match: Alignment, at: int) -> bool:
    """Whether it names another thing in the answer's own field, as "heron" does beside "crane"."""
    word = match.given[at]
    if match.touches(at) or is_region([word]) or match.given[at - 1].text in _PLACING:
        return False
    wanted, said = meant(match.wanted), senses([word])
    is_of_a_kind = any(own.field == other.field for own, other in product(wanted, said[:1]))
    return is_of_a_kind and relate(wanted, said) in (Relation.DIFFERENT, Relation.RELATED)


def _could_be_a_gloss(asked: AskedFor, match: Alignment, novel: Sequence[Word]) -> bool:
    """Whether the words after "or" may rename the answer, as in "femur, or thigh bone"."""
    is_everyday = all(_is_everyday(word) and word.text not in asked.offered for word in novel)
    is_a_name = match.found[0].capital and is_name(match.found[0].text)
    return is_everyday and not is_a_name and not _has_rival(match, novel)


def _has_rival(match: Alignment, novel: Sequence[Word]) -> bool:
    kinds = attrgetter("is_number"), attrgetter("is_letter")
    is_alike = any(all(map(is_one, match.wanted)) and any(map(is_one, novel)) for is_one in kinds)
    return is_alike or any_rivals(peers(match.wanted), peers(novel))


def on_extras(
    asked: AskedFor, match: Alignment, known: Collection[str], settled: Collection[int]
) -> Iterator[Ruling]:
    """`settled` holds the places of words that were ruled on as part of a name."""
    spare = match.spare.keys() - settled
    if spare or match.unhedged != match.given:
        yield ruling.IN_A_SENTENCE
    yield from (_on_modifier(asked, match, at, known) for at in sorted(spare))
    novel = {at: word for at, word in _candidates(asked, match, known).items() if at in spare}
    yield from _on_candidates(asked, match, novel)
    yield from (ruling.MAYBE_SEVERAL for at in novel if _could_be_a_guess(match, at))


def _on_candidates(
    asked: AskedFor, match: Alignment, novel: Mapping[int, Word]
) -> Iterator[Ruling]:
    asides = []
    for clause, group in groupby(novel.items(), key=lambda item: item[1].clause):
        if clause in match.clauses:
            yield from (_beside_the_answer(asked, match, at) for at, _ in group)
        else:
            asides.append(_in_an_aside(asked, match, dict(group)))
    yield from asides
    if asides.count(ruling.MAYBE_SEVERAL) > 1 and not match.missing:
        yield ruling.SEVERAL


def _candidates(asked: AskedFor, match: Alignment, known: Collection[str]) -> dict[int, Word]:
    """The unpaired words that could be another answer, except those after "not"."""
    spare = match.spare
    denials = {word.clause: at for at, word in spare.items() if word.text == "not"}
    return {
        at: word
        for at, word in spare.items()
        if at < denials.get(word.clause, len(match.given))
        and _may_be_an_answer(asked, match, at, known)
    }


def _may_be_an_answer(asked: AskedFor, match: Alignment, at: int, known: Collection[str]) -> bool:
    word = match.given[at]
    if word.text in _IDLE:
        return False
    if asked.offers([word]) and asked.offers(match.found):
        return True
    # Beside the answer, "band" says what kind of thing it is. After "or", it is another guess.
    is_a_guess = word.text in KINDS and match.given[at - 1].text in ALTERNATIVES
    return (is_a_guess or asked.is_informative(word)) and not _is_known(word, known)


def _is_known(word: Word, known: Collection[str]) -> bool:
    return word.text in known and not word.is_number


def _on_modifier(asked: AskedFor, match: Alignment, at: int, known: Collection[str]) -> Ruling:
    word = match.given[at]
    if word.clause not in match.clauses or asked.echoes(word):
        return ruling.SAME_WORDS
    if _changes_the_answer(match, at):
        return ruling.OTHER_NUMBER if word.text == "minus" else ruling.CHANGED_MEANING
    is_unchecked = word.text not in known and _could_make_a_name(asked, match, at)
    return ruling.EXTRA_WORDS if is_unchecked else ruling.SAME_WORDS


def _changes_the_answer(match: Alignment, at: int) -> bool:
    if match.given[at].text in SHIFTS:
        return match.touches(at) or at < max(match.places)
    return match.given[at].text in QUALIFIERS and at + 1 in match.places


def _could_make_a_name(asked: AskedFor, match: Alignment, at: int) -> bool:
    """Whether the word makes another thing: "sea lion" does, but "River Nile" does not."""
    word = match.given[at]
    if word.text not in KINDS | TITLES or not match.touches(at) or match.found[-1].is_number:
        return False
    if word.text in GROUPS and asked.wants_a_group:
        return False
    is_a_title = word.text in TITLES and (asked.who or is_someone(meant(match.wanted)))
    return not is_a_title and relate(senses([word]), meant(match.wanted)) < Relation.NARROWER


def _beside_the_answer(asked: AskedFor, match: Alignment, at: int) -> Ruling:
    word = match.given[at]
    nearest = min(match.places, key=lambda place: abs(place - at))
    between = {other.text for other in match.given[min(at, nearest) + 1 : max(at, nearest)]}
    if asked.offers([word]) or between & (SECOND_THOUGHTS | {"and"}):
        return ruling.MAYBE_SEVERAL
    if match.touches(at):
        return _touching_the_answer(asked, match, word, follows=at > nearest)
    return _further_off(word, between, follows=at > nearest)


def _further_off(word: Word, between: set[str], follows: bool) -> Ruling:
    if between & (PREPOSITIONS - _PLACING) and (follows or "to" in between):
        return ruling.MAYBE_SEVERAL
    if (follows and between & _PLACING) or _is_everyday(word):
        return ruling.IN_A_SENTENCE
    return ruling.EXTRA_WORDS if between & GRAMMAR else ruling.MAYBE_SEVERAL


def _touching_the_answer(asked: AskedFor, match: Alignment, word: Word, follows: bool) -> Ruling:
    if follows and _goes_on_from(match, word):
        return ruling.IN_A_SENTENCE
    if word.is_number or (peers([word]) and not match.found[0].is_number):
        return ruling.CHANGED_MEANING
    if all(found.is_number for found in match.found):
        return _on_unit(asked, word)
    # A word before the answer narrows it. One after it is a second guess, unless it ends a name.
    ends_a_name = match.found[-1].capital and is_ordinary(word.text)
    return ruling.MAYBE_SEVERAL if follows and not ends_a_name else ruling.EXTRA_WORDS


def _goes_on_from(match: Alignment, word: Word) -> bool:
    """Whether the word continues the answer: "Paris France", "Einstein discovered it"."""
    is_address = is_region([word]) and not is_region(match.found)
    return is_address or (word.text.endswith(("ed", "ly")) and _is_everyday(word))


def _on_unit(asked: AskedFor, word: Word) -> Ruling:
    has_a_unit = any(own.text in UNIT_NAMES for own in asked.sought)
    return ruling.OTHER_UNIT if has_a_unit and word.text in UNIT_NAMES else ruling.EXTRA_WORDS


def _in_an_aside(asked: AskedFor, match: Alignment, novel: Mapping[int, Word]) -> Ruling:
    """Rules on a clause that the answer is not in."""
    words = list(novel.values())
    clause = [word for word in match.given if word.clause == words[0].clause]
    texts = {word.text for word in clause}
    if texts & (SECOND_THOUGHTS | asked.offered) or clause[0].text == "and":
        return ruling.MAYBE_SEVERAL
    if min(novel) > max(match.places):
        return _on_gloss(clause) or _on_remark(clause, words, is_label=False)
    return _on_remark(clause, words, is_label=any(map(asked.echoes, clause)))


def _on_gloss(clause: Sequence[Word]) -> Ruling | None:
    """Rules on an explanation such as "(thigh bone)", "in Nepal" or "formerly Persia"."""
    is_year = re.fullmatch(r"\d{4}", run_together(clause))
    if clause[0].bracketed or clause[0].text in PREPOSITIONS or is_region(clause) or is_year:
        return ruling.IN_A_SENTENCE
    return ruling.EXTRA_WORDS if clause[0].text in GLOSSES else None


def _on_remark(clause: Sequence[Word], novel: Sequence[Word], is_label: bool) -> Ruling:
    if not (is_label or _is_sentence(clause, novel)) or _only_offers(clause, novel):
        return ruling.MAYBE_SEVERAL
    is_talk = all(_is_everyday(word, opens=word is clause[0]) for word in novel)
    return ruling.IN_A_SENTENCE if is_talk else ruling.EXTRA_WORDS


def _is_sentence(clause: Sequence[Word], novel: Sequence[Word]) -> bool:
    return len(clause) > len(novel) + 1 or any(word.text in PRONOUNS | VERBS for word in clause)


def _only_offers(clause: Sequence[Word], novel: Sequence[Word]) -> bool:
    """Whether a sentence does nothing but offer another answer, as "It's a dog" does."""
    return len(novel) == 1 and all(word.hedge or word in novel for word in clause)


def _is_everyday(word: Word, opens: bool = False) -> bool:
    """Whether it is an everyday word, and not a name."""
    return is_ordinary(word.text) and (opens or not word.capital) and not peers([word])
