"""Builds and checks a question from typed fields. Every import and edit goes through here."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.questions.columns import LISTS, split_list
from bot.questions.faults import LONGEST_TEXT, MOST_LISTED, BadQuestion
from bot.questions.kinds import FINISHERS, inferred_kind, with_decoys
from bot.questions.number_answers import figure_in
from bot.questions.round_words import rounds_named
from bot.sheets.text import tidy
from rules.engine.asks import Quiz
from rules.engine.questions import QUALIFIER, Judging, Kind, Question, Round

T = TypeVar("T")
Fields = Mapping[str, str | Sequence[str]]
"""Cells by column name. A list may be one cell that is not yet split."""

_TIE_BREAKER = Round("Tie-breaker", "number")
_KIND_NAMES: dict[Kind, str] = {
    "text": "text freetext open tossup shortanswer",
    "number": "number numeric qualifier qualifying",
    "choice": "choice multiplechoice multiple mc mcq",
    "true_false": "truefalse trueorfalse boolean tf",
    "clues": "clues clue fourclues",
    "word": "word missingletter",
}
_KINDS = {name: kind for kind, names in _KIND_NAMES.items() for name in names.split()}
_JUDGING: dict[str, Judging] = {"normal": "normal", "person": "person", "exact": "exact"}
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)
_GARBLED = re.compile("[\ud800-\udfff\ufffd]")


def build_question(fields: Fields) -> Question:
    """Raises BadQuestion."""
    one = {name: _text(name, str(cell)) for name, cell in fields.items() if name not in LISTS}
    lists = {name: _items(name, fields[name]) if fields.get(name) else () for name in LISTS}
    for name in ("question", "answer"):
        if not one.get(name):
            raise BadQuestion("missing", field=name)
    text, answer, options = one["question"], one["answer"], lists["options"]
    if lists["decoys"]:
        options = with_decoys(text, answer, options, lists["decoys"])
    theme, clues = one.get("theme", ""), lists["clues"]
    kind = _chosen(one, "kind", _KINDS) or inferred_kind(text, answer, options, clues, theme)
    if kind == "text" and not one.get("kind") and _is_guessed(one.get("round", ""), text, answer):
        kind = "number"
    question = Question(
        kind,
        text,
        answer,
        options,
        also=lists["also"],
        wrong=lists["wrong"],
        judging=_chosen(one, "judging", _JUDGING) or "normal",
        theme=theme,
        instructions=one.get("instructions", ""),
        chained=bool(_chosen(one, "chained", _YES_OR_NO)),
        clues=clues,
        comment=one.get("comment", ""),
        credit=one.get("credit", ""),
    )
    question = FINISHERS[kind](question)
    _check(question)
    return question


def _is_guessed(round: str, text: str, answer: str) -> bool:
    """Whether its round wants a closest guess: a qualifier does, and a tie-breaker may."""
    named = rounds_named(round, [QUALIFIER, _TIE_BREAKER]) if round else []
    return QUALIFIER in named or bool(named and figure_in(answer, text))


def _text(field: str, cell: str) -> str:
    if not cell:
        return ""
    text = tidy(cell)
    if len(text) > LONGEST_TEXT:
        raise BadQuestion("too_long", field=field, limit=LONGEST_TEXT)
    if _GARBLED.search(text):
        raise BadQuestion("garbled", field=field)
    return text


def _items(field: str, cell: str | Sequence[str]) -> tuple[str, ...]:
    listed = split_list(field, cell) if isinstance(cell, str) else cell
    items = tuple(filter(None, (_text(field, item) for item in listed)))
    if len(items) > MOST_LISTED:
        raise BadQuestion("too_many", field=field, limit=MOST_LISTED)
    return items


def _chosen(fields: Mapping[str, str], field: str, choices: Mapping[str, T]) -> T | None:
    if not (given := fields.get(field)):
        return None
    try:
        return choices[re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", given).casefold())]
    except KeyError:
        raise BadQuestion("unknown_value", field=field, given=given) from None


def _check(question: Question) -> None:
    if question.options and question.kind not in ("choice", "true_false"):
        raise BadQuestion("not_for_kind", field="options", kind=question.kind)
    if question.clues and question.kind != "clues":
        raise BadQuestion("not_for_kind", field="clues", kind=question.kind)
    if question.chained and not (question.theme and question.kind == "text"):
        raise BadQuestion("loose_chain")
    if not question.options and len(question.answer) > Quiz.LONGEST_ANSWER:
        raise BadQuestion("too_long", field="answer", limit=Quiz.LONGEST_ANSWER)
    for wrong in question.wrong:
        if wrong in (question.answer, *question.also):
            raise BadQuestion("right_and_wrong", given=wrong)
