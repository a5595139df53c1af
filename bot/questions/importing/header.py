"""Finding a sheet's header, and which field each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.questions.columns import FIELDS, LISTS
from bot.sheets.faults import MOST_COLUMNS, BadFile
from bot.sheets.grid import Row, text_at
from bot.sheets.text import plain, tidy

_NUMBERED = re.compile(r"(?:(.+?) )?(?:number )?(\d{1,2}|[a-h])")
_NUMBERED_FIELDS = (
    FIELDS
    | dict.fromkeys(("", "answer", "ans", "opt", "answer option", "answer choice"), "options")
    | {"possible answer": "options", "wrong": "decoys", "wrong answer": "decoys"}
    | {"alternative": "also"}
)
_ROW_NUMBER = re.compile(r"(?:(?:question|q) ?)?(?:no|nr|num|number|id)|")
_ANSWER_AS = re.compile(r"(.+?) (?:text|number|no|index|idx|letter|(?:number )?from [01])")
_STAND_INS = {"question": ("clue", "text"), "answer": ("response", "a", "key")}
"""Column names that are used only if the sheet has no better one."""
_ID = re.compile(r"(?i)(?:(?:question|q|no)\W*)?[\w.#-]*\d[\w.)-]*")
_FLAGS = {"true", "false", "yes", "no", "y", "n", "x", "0", "1"}


@dataclass
class Header:
    cells: list[str]
    names: list[str]
    """In lower case, without punctuation or remarks."""
    whole: dict[str, int] = field(default_factory=dict)
    """The column that holds a field."""
    spread: dict[str, list[int]] = field(default_factory=dict)
    """The columns of a list that has one for each item, as in "Option A" or "Clue 1"."""
    ignored: list[int] = field(default_factory=list)

    def heading(self, field: str) -> str:
        return self.cells[self.whole[field]]

    def name(self, field: str) -> str:
        return self.names[self.whole[field]]

    def columns(self) -> dict[str, list[int]]:
        """The columns that are read, by field."""
        found = {field: [column] for field, column in self.whole.items()}
        for listed, columns in self.spread.items():
            found[listed] = found.get(listed, []) + columns
        return found


def header_in(row: Row) -> Header | None:
    """The row as a header, if it names a question and an answer. `assign` completes it."""
    cells = [tidy(text_at(row, column)) for column in range(min(len(row), MOST_COLUMNS))]
    names = [plain(cell) for cell in cells]
    if all(_candidates(names, field) for field in _STAND_INS):
        return Header(cells, names)
    return None


def is_heading(name: str) -> bool:
    return bool(_field(name) or _listed(name) or _ROW_NUMBER.fullmatch(name))


def assign(header: Header, rows: Sequence[Row]) -> None:
    """Gives each column its field. Where names compete, the columns' contents decide."""
    names = header.names
    numbering = {c for c, name in enumerate(names) if _ROW_NUMBER.fullmatch(name)}
    texts = _candidates(names, "question")
    if ids := {column for column in texts if _holds_ids(rows, column)}:
        others = ["" if column in ids else name for column, name in enumerate(names)]
        if better := _candidates(others, "question"):
            texts, numbering = better, numbering | ids
        elif len(rows) > 1 and all(text_at(row, texts[0]).strip().isdigit() for row in rows):
            raise BadFile("only_numbers", name=header.cells[texts[0]])
    # Beside "Question text", a column "Question" holds a title.
    full = [column for column in texts if names[column] == "question text"]
    header.whole["question"] = _best(header, "question", full or texts)
    header.whole["answer"] = _best(header, "answer", _candidates(names, "answer"))
    _refuse_two_answers(header, rows)
    _refuse_a_row_per_option(header, rows)
    rest = set(range(len(names))) - numbering - set(header.whole.values())
    # By label, so that "Answer 2" is the second option wherever its column stands.
    for column in sorted(rest, key=lambda column: (label(names[column]).zfill(2), column)):
        named = FIELDS.get(names[column])
        is_repeated = named in LISTS and names.count(names[column]) > 1
        if listed := named if is_repeated else _listed(names[column]):
            header.spread.setdefault(listed, []).append(column)
        elif named and named not in _STAND_INS:
            rivals = sorted(other for other in rest if FIELDS.get(names[other]) == named)
            header.whole[named] = _best(header, named, rivals)
    header.ignored = sorted(rest.difference(*header.columns().values()))


def label(name: str) -> str:
    """The 2 of "Option 2"."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[2].removeprefix("0") or "0") if numbered else ""


def _field(name: str) -> str | None:
    if name in FIELDS:
        return FIELDS[name]
    found = _ANSWER_AS.fullmatch(name)
    return "answer" if found and FIELDS.get(found[1]) == "answer" else None


def _listed(name: str) -> str | None:
    numbered = _NUMBERED.fullmatch(name)
    listed = _NUMBERED_FIELDS.get(numbered[1] or "") if numbered else None
    return listed if listed in LISTS else None


def _candidates(names: Sequence[str], field: str) -> list[int]:
    if named := [column for column, name in enumerate(names) if _field(name) == field]:
        return named
    usable = (name for name in _STAND_INS[field] if name != "a" or "b" not in names)
    return [names.index(name) for name in usable if names.count(name) == 1][:1]


def _best(header: Header, field: str, columns: Sequence[int]) -> int:
    """Picks one column for the field, preferring the documented name. Raises BadFile on a tie."""
    first, *rest = [column for column in columns if header.names[column] == field] or columns
    if rest:
        raise BadFile("column_twice", first=header.cells[first], second=header.cells[rest[0]])
    return first


def _filled(rows: Sequence[Row], column: int) -> list[str]:
    return [text for row in rows if (text := text_at(row, column).strip())]


def _holds_ids(rows: Sequence[Row], column: int) -> bool:
    texts = _filled(rows, column)
    return sum(len(text) < 40 and bool(_ID.fullmatch(text)) for text in texts) * 2 >= len(texts)


def _refuse_two_answers(header: Header, rows: Sequence[Row]) -> None:
    """Refuses a sheet whose "Answer" and "Correct answer" differ, unless one is a letter."""
    taken = header.whole["answer"]
    for column, name in enumerate(header.names):
        if name in ("correct answer", "right answer") and column != taken:
            pairs = ({text_at(row, c).strip().casefold() for c in (column, taken)} for row in rows)
            if any(len(pair) > 1 and min(map(len, pair)) > 1 for pair in pairs):
                raise BadFile(
                    "column_twice", first=header.cells[taken], second=header.cells[column]
                )


def _refuse_a_row_per_option(header: Header, rows: Sequence[Row]) -> None:
    """Refuses a sheet with a row for each option, and a column that flags the right one."""
    texts = _filled(rows, header.whole["question"])
    is_repeating = len(set(texts)) * 2 <= len(_filled(rows, header.whole["answer"]))
    for column, name in enumerate(header.names):
        if is_repeating and name in ("correct", "is correct") and column != header.whole["answer"]:
            marks = {text.casefold() for text in _filled(rows, column)}
            if marks and marks <= _FLAGS:
                raise BadFile("row_per_option", name=header.cells[column])
