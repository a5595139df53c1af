"""The sheet's column names and their synonyms, and how a list is written in one cell."""

import re
from collections.abc import Sequence

from rules.engine.questions import Question

# The first name of each is the documented one.
_NAMES = {
    "question": "questions, question text, q, prompt, statement, question stem"
    ", stem, trivia question, quiz question",
    "answer": "answers, correct answer, correct answers, right answer, correct, correct option"
    ", solution, correct choice, correct ans, ans, answer key, correct response"
    ", answer text",
    "kind": "type, question type",
    "theme": "category, topic",
    "options": "option, choices, choice",
    "decoys": "decoy, distractors, distractor, incorrect answers, incorrect answer, incorrect",
    "also": "also accept, accept, accepted answers, other answers, alternatives, alternates"
    ", alternative answers, alternate answers",
    "wrong": "wrong answers, wrong answer, reject",
    "judging": "judge",
    "instructions": "instruction",
    "chained": "chain",
    "clues": "clue",
    # Not "comments" or "notes": such a column often holds remarks that are not for the players.
    "comment": "answer comment",
    "credit": "source credit",
    "show": "show name, game show",
    "episode": "ep, episode number, episode no, episode num, ep number, ep no",
    "round": "round number, round no, round name, rd",
}
FIELDS = {name: field for field, rest in _NAMES.items() for name in (field, *rest.split(", "))}
LISTS = ("options", "decoys", "also", "wrong", "clues")
PLANNING = ("show", "episode", "round")
"""These say where a question is to be asked, and are no part of it."""
WRITTEN = tuple(field for field in _NAMES if field != "decoys")
EXPORTED = (WRITTEN, WRITTEN[: WRITTEN.index("comment")])
"""The headers of our exports. 0.1.0 wrote the second."""

_SEPARATOR = re.compile(r"\\([\\|])|([|\n\r])")


def split_list(field: str, cell: str) -> list[str]:
    """Splits at "|" and line breaks. With neither, splits at semicolons, except in clues."""
    marked = _SEPARATOR.sub(lambda found: found[1] or "\0", cell.strip())
    return marked.split("\0" if "\0" in marked or field == "clues" else ";")


def join_list(items: Sequence[str]) -> str:
    cell = " | ".join(item.replace("\\", "\\\\").replace("|", "\\|") for item in items)
    return f"{cell} |" if len(items) == 1 and ";" in cell else cell


def cells_of(question: Question) -> dict[str, str]:
    """The question as a row of the sheet, in the order of WRITTEN, up to its plan."""
    return {
        "question": question.text,
        "answer": question.answer,
        "kind": question.kind,
        "theme": question.theme,
        "options": join_list(question.options),
        "also": join_list(question.also),
        "wrong": join_list(question.wrong),
        "judging": question.judging,
        "instructions": question.instructions,
        "chained": "yes" if question.chained else "",
        "clues": join_list(question.clues),
        "comment": question.comment,
        "credit": question.credit,
    }
