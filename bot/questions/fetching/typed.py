"""Turns a multiple-choice question into one that is answered by typing, if it needs no options."""

import re
from dataclasses import replace

from rules.engine.questions import Question

_ASKS_FOR_ONE_THING = re.compile(r"(?i)\b(?:who|what|how many)\b.*\?$|^in which\b.*\?$")
_LEANS_ON_OPTIONS = re.compile(
    r"(?i)\b(?:these|those|following|below|listed|above|options?|choices?|examples?|one of"
    r"|not|never|except|neither|none|cannot)\b|n['’]t\b|^(?:what|who) (?:is|was) an?\b"
)
_ASKS_FOR_A_FIGURE = re.compile(r"(?i)\b(?:how many|(?:what|which) year)\b")
_FIGURE = re.compile(r"[1-9](?:[0-9]{2,8}|[0-9]{0,2}(?:,[0-9]{3}){1,2})")
"""At least 100, since too many would tie on a smaller one."""
_SHORT_ANSWER = re.compile(r"(?i)(?!.*\b(?:and|or|all|none|both)\b)[\w'’.-]+(?: [\w'’.-]+){0,2}")


def typed(question: Question) -> Question:
    """As a qualifier or a toss-up, whose other options are known to be wrong. Else as it was."""
    text, answer = question.text, question.answer
    if question.kind != "choice" or _LEANS_ON_OPTIONS.search(text):
        return question
    if _ASKS_FOR_A_FIGURE.search(text) and _FIGURE.fullmatch(answer):
        return replace(question, kind="number", answer=answer.replace(",", ""), options=())
    if _ASKS_FOR_ONE_THING.search(text) and _SHORT_ANSWER.fullmatch(answer):
        wrong = tuple(option for option in question.options if option != answer)
        return replace(question, kind="text", options=(), wrong=wrong)
    return question
