"""Infers a question's kind, and checks what each kind requires."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from string import ascii_uppercase

from bot.questions.faults import MOST_LISTED, BadQuestion
from bot.questions.number_answers import figure_in
from rules.engine.questions import TRUE_OR_FALSE, Kind, Question

TRUTH = {"true": "True", "t": "True", "yes": "True", "false": "False", "f": "False", "no": "False"}
WORD_INSTRUCTIONS = "Give the missing letter: the question mark hides one letter of a common word."
_ASKS_FOR_A_NAME = re.compile(r"(?i)^name\b|\b(?:what|which|who)\b.*\?$")
_SAYS_TRUE_OR_FALSE = re.compile(r"(?i)\btrue\W+(?:or\W+)?false\b")
_BLANKED = re.compile(r"(?=.{3})[A-Za-z]*\?[A-Za-z]*")
_QUALIFYING = re.compile(r"(?i)qualif(?:ying|iers?|ication)(?: questions?| round)?")


def inferred_kind(
    text: str, answer: str, options: Sequence[str], clues: Sequence[str], theme: str
) -> Kind:
    """A "number" needs a qualifying theme, since most numeric answers make poor qualifiers."""
    if clues:
        return "clues"
    if options:
        return "true_false" if are_true_and_false(options) else "choice"
    if _QUALIFYING.fullmatch(theme) and (answer[0].isdigit() or figure_in(answer, text)):
        return "number"
    if answer.capitalize() in TRUE_OR_FALSE:
        is_a_title = _ASKS_FOR_A_NAME.search(text) and not _SAYS_TRUE_OR_FALSE.search(text)
        return "text" if is_a_title else "true_false"
    looks_blanked = text.isupper() or not text.endswith("?")
    return "word" if looks_blanked and _missing_letter(text, answer) else "text"


def with_decoys(
    text: str, answer: str, options: Sequence[str], decoys: Sequence[str]
) -> tuple[str, ...]:
    """Mixes the answer into the options by hash, so the order is stable and gives no hint."""
    if answer in decoys:
        raise BadQuestion("right_and_wrong", given=answer)
    every = {answer, *options, *decoys}
    return tuple(sorted(every, key=lambda o: hashlib.sha256(f"{text}\n{o}".encode()).digest()))


def are_true_and_false(options: Sequence[str]) -> bool:
    return sorted(option.capitalize() for option in options) == sorted(TRUE_OR_FALSE)


def _missing_letter(text: str, answer: str) -> str | None:
    """The blanked letter, from an answer that is the letter or the whole word."""
    if not _BLANKED.fullmatch(text):
        return None
    before, after = text.upper().split("?")
    letter = answer.upper()
    if len(letter) == len(text) and letter.startswith(before) and letter.endswith(after):
        letter = letter[len(before)]
    return letter if len(letter) == 1 and letter in ascii_uppercase else None


def option_by_text(answer: str, options: Sequence[str]) -> str:
    """The option that the answer spells, in any letter case if that leaves one. Else empty."""
    alike = [option for option in options if option.casefold() == answer.casefold()]
    return answer if answer in options else alike[0] if len(alike) == 1 else ""


def _right_option(answer: str, options: Sequence[str]) -> str:
    """Finds the option by its text, or by letter or number unless the options look like those."""
    if option := option_by_text(answer, options):
        return option
    label = answer.upper().removeprefix("OPTION ").strip("().")
    for labels in (list(ascii_uppercase), [str(n) for n in range(1, MOST_LISTED + 1)]):
        if label in labels[: len(options)] and not any(o.upper() in labels for o in options):
            return options[labels.index(label)]
    raise BadQuestion("not_an_option", given=answer)


def _choice(question: Question) -> Question:
    if len(question.options) < 2:
        raise BadQuestion("too_few", field="options")
    if len(question.options) > MOST_LISTED:
        raise BadQuestion("too_many", field="options", limit=MOST_LISTED)
    if len(set(question.options)) < len(question.options):
        raise BadQuestion("option_twice", given=max(question.options, key=question.options.count))
    return replace(question, answer=_right_option(question.answer, question.options))


def _true_false(question: Question) -> Question:
    if question.options and not are_true_and_false(question.options):
        raise BadQuestion("not_for_kind", field="options", kind=question.kind)
    answer = question.answer
    if question.options and answer.casefold() not in TRUTH:
        answer = _right_option(answer, question.options)
    if answer.casefold() not in TRUTH:
        raise BadQuestion("not_true_or_false", given=answer)
    return replace(question, answer=TRUTH[answer.casefold()], options=TRUE_OR_FALSE)


def _number(question: Question) -> Question:
    if not (figure := figure_in(question.answer, question.text)):
        raise BadQuestion("not_a_number", given=question.answer)
    return replace(question, answer=figure)


def _clues(question: Question) -> Question:
    if len(question.clues) < 2:
        raise BadQuestion("too_few", field="clues")
    return question


def _word(question: Question) -> Question:
    letter = _missing_letter(question.text, question.answer)
    if not letter:
        raise BadQuestion("not_a_word_puzzle")
    text = question.text.upper()
    word = text.replace("?", letter)
    return replace(
        question,
        text=text,
        answer=letter,
        also=(word, *(other for other in question.also if other.upper() != word)),
        instructions=question.instructions or WORD_INSTRUCTIONS,
    )


FINISHERS: dict[Kind, Callable[[Question], Question]] = {
    "text": lambda question: question,
    "number": _number,
    "choice": _choice,
    "true_false": _true_false,
    "clues": _clues,
    "word": _word,
}
