"""The judge's checks, in order: what the question lists, then each accepted answer in turn."""

from collections.abc import Sequence
from dataclasses import replace

from bot.judge import meaning, ruling, word_bridge
from bot.judge.accepted_forms import forms, symbols_as_letters, with_notes_read
from bot.judge.alignment import align
from bot.judge.answer_key import answer_key
from bot.judge.asked import AskedFor
from bot.judge.exact import rule_exactly
from bot.judge.loose import rule_loosely
from bot.judge.missing_letter import rule_on_letter
from bot.judge.ruling import Ruling
from bot.judge.same_kind import with_compass_points
from bot.judge.spelling import Likeness
from bot.judge.words import Word, split_words
from rules.engine.questions import Question

# Comparing is quadratic in the words.
LONGEST_ANSWER = 400
_OBJECTIONS = {ruling.OTHER_PERSON, ruling.OTHER_FORENAME, ruling.OTHER_NUMBER, ruling.NEIGHBOUR}


def judge(question: Question, given: str) -> Ruling:
    """Rules on an answer. If the question has options, `given` is a letter."""
    if question.options:
        is_right = given.strip().upper() == question.letter
        return ruling.RIGHT_OPTION if is_right else ruling.WRONG_OPTION
    if question.kind == "word":
        return rule_on_letter(question, given)
    noted = with_notes_read(question)
    return _as_listed(question, given) or _as_listed(noted, given) or _as_typed(noted, given)


def _as_listed(question: Question, given: str) -> Ruling | None:
    """Looks it up in the key, exact text first, since "resign" may differ from "re-sign"."""
    for form in (str.strip, str.casefold, answer_key, lambda t: answer_key(symbols_as_letters(t))):
        if form(given) in map(form, (question.answer, *question.also)):
            return ruling.ACCEPTED
        if form(given) in map(form, question.wrong):
            return ruling.KNOWN_WRONG
    return None


def _as_typed(question: Question, given: str) -> Ruling:
    # Spelled out, one character can be several words.
    if len(given) > LONGEST_ANSWER or len(answer_key(given)) > LONGEST_ANSWER:
        return ruling.TOO_LONG
    asked = AskedFor.of(question)
    if asked.exact:
        return ruling.best(*(rule_exactly(asked, answer, given) for answer in asked.accepted))
    if ends := word_bridge.ends_of(question.text):
        return _as_a_bridge(asked, ends, given)
    return _by_meaning(asked, given)


def _as_a_bridge(asked: AskedFor, ends: tuple[str, str], given: str) -> Ruling:
    readings = [_by_meaning(asked, text) for text in (given, word_bridge.without_ends(ends, given))]
    found = ruling.best(*readings)
    if ruling.KNOWN_WRONG in readings and not found.right:
        return ruling.KNOWN_WRONG
    if found.sure and found != ruling.OTHER_THING:
        return found
    rival = word_bridge.rule_on_rival(ends, given)
    is_near = found.right or found in (ruling.TYPO_OR_OTHER_WORD, ruling.MAYBE_SEVERAL)
    return ruling.best(found, rival) if is_near else rival


def _by_meaning(asked: AskedFor, text: str) -> Ruling:
    given = _words(asked, text)
    texts = dict.fromkeys(form for answer in asked.accepted for form in forms(answer))
    answers = [_words(asked, text) for text in texts]
    best = meaning.weigh(asked, answers, given, _by_words(asked, answers, given))
    return _against_known_wrong(asked, answers, given, best)


def _by_words(asked: AskedFor, answers: Sequence[Sequence[Word]], given: Sequence[Word]) -> Ruling:
    known = {word.text for answer in answers for word in answer}
    known |= meaning.other_names(asked, answers, given)
    rulings = [rule_loosely(asked, answer, given, known) for answer in answers]
    best = ruling.best(*rulings)
    return best if best.sure or _OBJECTIONS.isdisjoint(rulings) else replace(best, right=False)


def _words(asked: AskedFor, text: str) -> list[Word]:
    return with_compass_points(split_words(text, numerals=asked.numerals))


def _against_known_wrong(
    asked: AskedFor, answers: Sequence[Sequence[Word]], given: Sequence[Word], best: Ruling
) -> Ruling:
    """Finds a listed wrong answer, even in a sentence or with a typo."""
    wrongs = (_words(asked, text) for text in asked.question.wrong)
    fits = [_fit(wrong, given) for wrong in wrongs if rule_loosely(asked, wrong, given, ()).right]
    wrong_fit = max(fits, default=(Likeness.NONE, 0, 0))
    fit = max(_fit(answer, given) for answer in answers)
    if wrong_fit[0] < Likeness.TYPO or wrong_fit < fit:
        return best
    return ruling.TYPO_OR_OTHER_WORD if wrong_fit == fit and best.right else ruling.KNOWN_WRONG


def _fit(answer: Sequence[Word], given: Sequence[Word]) -> tuple[Likeness, int, int]:
    """How well a whole answer matches: its worst word, its length, and its exact words."""
    match = align(answer, given)
    if match.missing or not match.pairs:
        return Likeness.NONE, 0, 0
    verbatim = sum(match.wanted[p.wanted].typed == match.given[p.given].typed for p in match.pairs)
    return min(pair.likeness for pair in match.pairs), len(match.pairs), verbatim
