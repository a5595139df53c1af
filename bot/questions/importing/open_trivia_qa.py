"""OpenTriviaQA's text: "#Q" and the question, "^" and the answer, then lettered options."""

import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from pathlib import PurePath

from bot.questions.building import build_question
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import Imported
from bot.sheets.grid import Place
from bot.sheets.text import tidy
from rules.engine.questions import Question

_QUESTION = re.compile(r"(?i)#Q\b:?")
_OPTION = re.compile(r"([A-Za-z])[.)]?(?: |$)(.*)")


def recognises(text: str) -> bool:
    starts = {line.lstrip()[:2].upper() for line in text[:100_000].splitlines()}
    return "#Q" in starts and any(start.startswith("^") for start in starts)


def read(imported: Imported, text: str) -> None:
    imported.note("format", name="OpenTriviaQA")
    # The files are named for their categories, such as "video-games".
    theme = re.sub(r"[-_]", " ", PurePath(imported.name).stem).title()
    lines = StringIO(text, newline=None).readlines()
    for number, block in _blocks(imported.track(lines)):
        imported.take(Place("line", number), _question, block, theme)


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each question's first line number, and its lines."""
    first, block = 0, list[str]()
    for number, line in enumerate(map(tidy, lines), 1):
        if mark := _QUESTION.match(line):
            if first:
                yield first, block
            first, block = number, [line[mark.end() :]]
        elif line.startswith("^") and not first:
            yield number, []  # an answer above the first question has lost its own
        elif line:
            block.append(line)
    if first:
        yield first, block


def _question(block: Sequence[str], theme: str) -> Question:
    """Builds one question. Its text may run over several lines, even ones that begin "A "."""
    marked = [at for at, line in enumerate(block) if at and line.startswith("^")]
    if not marked:
        raise BadQuestion("missing", field="answer" if block else "question")
    at = marked[0]
    answer, options = block[at][1:].strip(), _options(block[at + 1 :])
    if options and answer and answer.casefold() not in map(str.casefold, options):
        raise BadQuestion("not_an_option", given=answer)
    text = " ".join(block[:at])
    return build_question({"question": text, "answer": answer, "options": options, "theme": theme})


def _options(lines: Sequence[str]) -> list[str]:
    options: list[str] = []
    for line in lines:
        found = _OPTION.fullmatch(line)
        if found and ord(found[1].upper()) - ord("A") == len(options):
            options.append(found[2])
        elif not line.startswith("#"):
            raise BadQuestion("stray_line", given=line)
    return options
