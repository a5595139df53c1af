"""Adjusts the ruling from the words alone by what the thesaurus knows."""

from collections.abc import Callable, Sequence
from itertools import dropwhile

from bot.judge import ruling
from bot.judge.asked import AskedFor
from bot.judge.loose import rule_loosely
from bot.judge.person_names import names_a_person
from bot.judge.ruling import Ruling
from bot.judge.spelling import sound_alike
from bot.judge.thesaurus import Relation, is_someone, named, relate
from bot.judge.word_lists import CHATTER, GRAMMAR, PARTICLES
from bot.judge.words import Word, meant, run_together, senses
from bot.reading.dictionary import is_name

Words = Sequence[Word]
_FRAME = (GRAMMAR - PARTICLES) | CHATTER
_LONGEST_SENTENCE = 12
_LIST_OF_NAMES = 4
_WITH_NO_WORD_IN_COMMON = {
    Relation.DIFFERENT: ruling.OTHER_THING,
    Relation.RELATED: ruling.RELATED,
    Relation.NARROWER: ruling.NARROWER,
}


def weigh(asked: AskedFor, answers: Sequence[Words], given: Words, found: Ruling) -> Ruling:
    # The "easy" of "easy chair" is no hedge.
    said = given if senses(given) else _trimmed(given, lambda w: w.hedge or w.text in _FRAME)
    relation = _relation(asked, answers, said)
    if relation >= Relation.LIKELY_SAME:
        return ruling.best(_on_synonym(asked, relation, said, found), found)
    if found == ruling.UNKNOWN and not relation:
        return _in_a_sentence(asked, answers, given) or _on_someone_else(asked, answers, said)
    if found == ruling.UNKNOWN:
        return _on_relation(asked, answers, said, relation)
    if relation == Relation.DIFFERENT and found.rank:
        return _on_look_alike(answers, said, found)
    return ruling.NARROWER if (found, relation) == (ruling.OWN_WORDS, Relation.NARROWER) else found


def other_names(asked: AskedFor, answers: Sequence[Words], given: Words) -> set[str]:
    """The given words that only name the answer again, as in "Mumbai or Bombay"."""
    runs = (run for run in _runs(given) if _on_name(asked, _best(answers, run), run).sure)
    return {word.text for run in runs for word in run}


def _runs(words: Words) -> list[Words]:
    """Every run of up to three words, longest first."""
    starts = range(min(len(words), _LONGEST_SENTENCE))
    return [words[at : at + size] for size in (3, 2, 1) for at in starts]


def _in_a_sentence(asked: AskedFor, answers: Sequence[Words], given: Words) -> Ruling | None:
    """Rules on a synonym among other words: "garbanzo beans", "not Bombay"."""
    for run in _runs(given):
        relation = _best(answers, run)
        if relation >= Relation.LIKELY_SAME and any(map(asked.is_informative, run)):
            frame = rule_loosely(asked, run, given, ())
            return ruling.worst(_on_name(asked, relation, run), frame)
    return None


def _on_someone_else(asked: AskedFor, answers: Sequence[Words], said: Words) -> Ruling:
    """Rules on another name. It stays doubtful if it could be a stage name."""
    if not asked.who or not any(names_a_person(asked, answer) for answer in answers):
        return ruling.UNKNOWN
    if _is_a_thing(said):
        return ruling.OTHER_THING
    is_unlisted = len(asked.accepted) >= _LIST_OF_NAMES and _is_full_name(said)
    return ruling.OTHER_PERSON if is_unlisted or _are_people(said) else ruling.UNKNOWN


def _is_a_thing(words: Words) -> bool:
    known = senses(words)
    return (
        bool(known)
        and not words[0].definite
        and not any(it.is_person or it.named for it in known)
        and not is_name(run_together(words))
    )


def _is_full_name(words: Words) -> bool:
    return (
        len(words) > 1
        and not words[0].definite
        and all(is_name(word.text) or word.text in PARTICLES for word in words)
    )


def _trimmed(words: Words, is_idle: Callable[[Word], bool]) -> Words:
    backwards = list(dropwhile(is_idle, reversed(words)))
    return list(dropwhile(is_idle, reversed(backwards)))


def _relation(asked: AskedFor, answers: Sequence[Words], said: Words) -> Relation:
    """Also tries for a synonym without the noun that the question asked for."""
    bare = _best(answers, _trimmed(said, asked.seeks))
    return max(_best(answers, said), bare if bare >= Relation.LIKELY_SAME else Relation.UNKNOWN)


def _best(answers: Sequence[Words], said: Words) -> Relation:
    return max(relate(meant(answer), senses(said)) for answer in answers)


def _on_synonym(asked: AskedFor, relation: Relation, said: Words, found: Ruling) -> Ruling:
    is_partial = found in (ruling.PART_OF_IT, ruling.OTHER_PERSON) and relation < Relation.SAME
    if is_partial or found in (ruling.NAME_INCOMPLETE, ruling.NEIGHBOUR):
        return found
    # Only the host may accept a first name alone, however famous.
    is_part = found in (ruling.PART_OF_IT, ruling.MOST_OF_IT) and asked.who
    return _on_name(asked, Relation.LIKELY_SAME if is_part else relation, said)


def _on_name(asked: AskedFor, relation: Relation, said: Words) -> Ruling:
    if all(map(asked.echoes, said)) and run_together(said) in run_together(asked.words):
        return ruling.REPEATS_THE_QUESTION
    if asked.wordplay or len(asked.question.answer) == 1:
        return ruling.NOT_THE_WORD
    is_sure = relation == Relation.SAME and not (asked.naming or asked.wants_a_title)
    return ruling.SYNONYM if is_sure else ruling.LIKELY_SYNONYM


def _on_relation(
    asked: AskedFor, answers: Sequence[Words], said: Words, relation: Relation
) -> Ruling:
    if asked.wordplay and relation == Relation.NARROWER:
        return ruling.NOT_THE_WORD
    if relation == Relation.DIFFERENT and _may_be_meant(asked, answers, said):
        return ruling.UNKNOWN
    return _WITH_NO_WORD_IN_COMMON.get(relation, ruling.UNKNOWN)


def _may_be_meant(asked: AskedFor, answers: Sequence[Words], said: Words) -> bool:
    """Whether it may be a misspelling or short form: "Grease" for Greece, "Fe" for ferrum."""
    names, given = map(run_together, answers), run_together(said)
    is_near = any(sound_alike(name, given) or name.startswith(given) for name in names)
    return is_near or _may_be_a_nickname(asked, answers, said)


def _may_be_a_nickname(asked: AskedFor, answers: Sequence[Words], said: Words) -> bool:
    """Whether it may be a nickname that the thesaurus lacks, such as "the Rock" or "Spurs"."""
    fields = {sense.field for answer in answers for sense in named(meant(answer))}
    if any(sense.field in fields for sense in named(senses(said))):
        return False
    if not fields:
        return asked.wants_a_group or (asked.who and not asked.wordplay)
    return asked.wants_a_group or said[0].definite


def _on_look_alike(answers: Sequence[Words], said: Words, found: Ruling) -> Ruling:
    """Rules on words that look alike, but that the thesaurus has as different things."""
    if found == ruling.TYPO_OR_OTHER_WORD:
        return ruling.OTHER_THING if _is_a_rival_term(answers[0], said) else found
    if len(said) == 1 and found != ruling.TYPO:  # a surname or a short form
        return found
    if found in (ruling.PARTLY_DIFFERENT, ruling.OTHER_FORENAME):
        return ruling.OTHER_THING
    if found not in (ruling.TYPO, ruling.LIKELY_TYPO) and _are_people(said, answers[0]):
        return ruling.OTHER_PERSON
    return ruling.MAYBE_OTHER_THING


def _is_a_rival_term(answer: Words, said: Words) -> bool:
    """Whether it is another term of the same field, as mitosis is beside meiosis."""
    is_of_a_kind = any(sense.field == senses(said)[0].field for sense in meant(answer)[:1])
    return is_of_a_kind and not sound_alike(run_together(answer), run_together(said))


def _are_people(*names: Words) -> bool:
    return all(len(name) > 1 and is_someone(senses(name)) for name in names)
