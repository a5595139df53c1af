"""Aiken's text, as Moodle takes it: a question, options from "A." or "A)", then "ANSWER: B"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import StringIO
from string import ascii_uppercase

from bot.questions.building import build_question
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import Imported
from bot.sheets.grid import Place
from bot.sheets.text import tidy
from rules.engine.questions import Question

_OPTION = re.compile(r"\(?([A-Za-z]) ?[.)] ?(.*)")
_ANSWER = re.compile(r"(?i)(?:correct )?ans(?:wer)? ?[:=] ?(.*)")
_REMARK = re.compile(r"(?i)(?:explanation|feedback|points?|source) ?:|//")
_NUMBER = re.compile(r"(?i)^(?:q(?:uestion)? ?)?\d{1,6}[.):] ")


@dataclass
class _Block:
    line: int
    text: list[str] = field(default_factory=list)
    options: list[tuple[str, str]] = field(default_factory=list)
    answer: str | None = None


def recognises(text: str) -> bool:
    lines = StringIO(text[:100_000], newline=None)
    return any(block.options and block.answer for block in _blocks(lines))


def read(imported: Imported, text: str) -> None:
    imported.note("format", name="Aiken")
    lines = StringIO(text, newline=None).readlines()
    for block in _blocks(imported.track(lines)):
        imported.take(Place("line", block.line), _question, block)


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    """Splits the lines into questions. A title or other loose paragraph is its own block."""
    block, after_gap = None, False
    for number, line in enumerate(map(tidy, lines), 1):
        is_open = block is not None and block.answer is None
        if not line or (not is_open and _REMARK.match(line)):
            after_gap = True
            continue
        if block and is_open and (answer := _ANSWER.fullmatch(line)):
            block.answer = answer[1]
        elif block and is_open and (option := _OPTION.fullmatch(line)):
            block.options.append((option[1].upper(), option[2]))
        elif block and is_open and not (block.options or after_gap):
            block.text.append(line)
        else:
            if block:
                yield block
            block = _Block(number, [line])
        after_gap = False
    if block:
        yield block


def _question(block: _Block) -> Question:
    if not (block.options or block.answer):
        raise BadQuestion("no_options_follow", given=block.text[0])
    if not block.answer:
        raise BadQuestion("missing", field="answer")
    options = dict(block.options)
    if not options or not ascii_uppercase.startswith("".join(key for key, _ in block.options)):
        raise BadQuestion("not_lettered")
    if not (right := options.get(block.answer.upper().strip("()."))):
        raise BadQuestion("not_an_option", given=block.answer)
    text = _NUMBER.sub("", " ".join(block.text))
    return build_question({"question": text, "answer": right, "options": list(options.values())})
