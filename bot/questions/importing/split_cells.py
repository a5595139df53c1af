"""Rows of CSV in which an unquoted separator has split a cell, and so shifted the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from html.entities import html5
from statistics import mode

from bot.questions.faults import BadQuestion
from bot.questions.importing.header import Header
from bot.questions.importing.records import SheetRecord, usable
from bot.sheets.grid import Quoted, Row, text_at

_ASKS = re.compile(r"\?[\"'”’)]*$")
_ENDS = re.compile(r"[?!.:][\"'”’)]*$")
_BEFORE_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}$")
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_OPEN_ENTITY = re.compile(r"&(#\d+|#x[0-9a-fA-F]+|[A-Za-z]\w{1,30})$")


class SplitCells:
    """Joins a split cell where the sheet leaves no doubt, and reports the row where it does."""

    def __init__(self, header: Header, rows: Sequence[Row], separator: str) -> None:
        self._separator, self._width = separator, len(header.cells)
        self._question, self._answer = header.whole["question"], header.whole["answer"]
        lengths = [len(row) for row in rows if not any(row[self._width :])]
        self._usual = max(self._width, mode(lengths or [0]))
        self._seen = [{row[c] for row in rows if c < len(row)} for c in range(self._width)]
        spaced = [columns for row in rows if (columns := _spaced(row))]
        spaces = Counter(column for columns in spaced for column in columns)
        figures = Counter(c for row in rows for c, cell in _texts(row) if cell[:1].isdigit())
        self._padded = {c for c, count in spaces.items() if count >= max(3, len(rows) * 0.9)}
        self._is_spaced = len(spaced) * 2 > len(rows) + 1
        self._figures = {c for c, count in figures.items() if count * 2 > len(rows) + 1}
        self._numeric = self._figures.union(
            *header.spread.values(), header.ignored if len(rows) == 1 else ()
        )

    def rejoined(self, row: Row) -> Row:
        """The row with its split cells joined. Raises BadQuestion if that is in doubt."""
        cells = [text_at(row, column) for column in range(len(row))]
        is_punctuation = self._separator in (",", ";")
        if is_punctuation:
            cells = self._with_whole_question(self._with_whole_entities(cells))
        if is_punctuation and self._is_too_long(cells):
            split = [c for c in _spaced(cells) if _runs_on(cells, c)]
            joined = self._joined(cells, split)
            is_tight = len(split) < len(cells) - 1
            cells = joined if is_tight and len(joined) == self._usual else cells
        if self._is_too_long(cells):
            raise BadQuestion("extra_cells", separator=self._separator.replace("\t", "tab"))
        for column in range(1, min(len(cells), self._width) if is_punctuation else 0):
            if self._may_be_split(cells, column):
                given = f"{cells[column - 1][-30:]}{self._separator}{cells[column][:30]}"
                raise BadQuestion("maybe_split", given=given.strip(), separator=self._separator)
        return cells

    def _is_too_long(self, cells: Sequence[str]) -> bool:
        spare = cells[self._width :]
        return any(map(str.strip, spare)) or (len(cells) > self._usual and any(cells[2:]))

    def _joined(self, cells: Sequence[str], columns: Sequence[int]) -> list[str]:
        """Joins each of these columns to the one before it."""
        groups, joining = list[list[str]](), set(columns)
        for column, cell in enumerate(cells):
            if column not in joining:
                groups.append([])
            groups[-1].append(cell)
        return [self._separator.join(group) if group[1:] else group[0] for group in groups]

    def _with_whole_entities(self, cells: list[str]) -> list[str]:
        """Rejoins cells that were split at the semicolon of an entity such as "&amp;"."""
        if self._separator != ";":
            return cells
        ends = ((c, _OPEN_ENTITY.search(cell)) for c, cell in enumerate(cells[:-1], 1))
        split = [c for c, end in ends if end and (end[1][0] == "#" or f"{end[1]};" in html5)]
        return self._joined(cells, split)

    def _with_whole_question(self, cells: list[str]) -> list[str]:
        """Rejoins a split question up to its question mark, if an answer follows that."""
        first = self._question
        last = next((c for c in range(first, len(cells)) if _ASKS.search(cells[c])), first)
        parts = range(first + 1, last + 1)
        if not parts or not all(_runs_on(cells, c) or _splits_a_number(cells, c) for c in parts):
            return cells
        joined = self._joined(cells, parts)
        is_one_sentence = not cells[last].lstrip()[:1].isupper() and any(joined[first + 1 :])
        is_answered = text_at(joined, self._answer) and not text_at(cells, last + 1).startswith(" ")
        return joined if is_one_sentence or is_answered else cells

    def _may_be_split(self, cells: Sequence[str], column: int) -> bool:
        """Whether this cell may be the rest of the one before."""
        cell, follows_question = cells[column], column == self._question + 1
        if not cell or not text_at(cells, self._answer + (column <= self._answer)):
            return False  # joined, the row would have no answer
        if cell[0].isdigit() and column not in self._numeric and _is_bare(cells, column):
            if follows_question:
                return _splits_a_number(cells, column) and not cell.isdigit()
            has_decimals = cell.isdigit() and cells[column - 1][-1].isdigit()
            return column == self._answer + 1 and (has_decimals or _splits_a_number(cells, column))
        if _runs_on(cells, column) and not (
            column - 1 in self._figures and cells[column - 1].isdigit()
        ):
            is_mixed = len(_spaced(cells)) < sum(map(bool, cells[1:]))
            is_odd = is_mixed or (follows_question and not self._is_spaced)
            return is_odd and not self._is_usual(cell, column)
        return False

    def _is_usual(self, cell: str, column: int) -> bool:
        """Whether another row has this cell without the space, or nearly all have the space."""
        return cell.lstrip() in self._seen[column] or column in self._padded


def refuse_cut_questions(records: Sequence[SheetRecord]) -> None:
    """Faults a row whose answer is the end of its question: a split that was saved again."""
    for record in usable(records):
        question, answer = record.cells["question"], record.cells["answer"]
        asks = answer[0].islower() and " " in answer and _ASKS.search(answer)
        if asks and not _ENDS.search(question):
            record.fault = BadQuestion("question_cut", given=answer)


def _texts(row: Row) -> list[tuple[int, str]]:
    return [(column, cell) for column, cell in enumerate(row) if isinstance(cell, str)]


def _spaced(row: Row) -> list[int]:
    return [column for column, cell in _texts(row) if column and cell.startswith(" ")]


def _is_bare(cells: Sequence[str], column: int) -> bool:
    """Whether the separator before the column stands between two cells without quotes."""
    return all(cell and not isinstance(cell, Quoted) for cell in cells[column - 1 : column + 1])


def _runs_on(cells: Sequence[str], column: int) -> bool:
    """Whether the cell continues the last: it follows a space, and no question mark."""
    is_spaced = cells[column].startswith(" ")
    return is_spaced and _is_bare(cells, column) and not _ASKS.search(cells[column - 1])


def _splits_a_number(cells: Sequence[str], column: int) -> bool:
    is_split = _THOUSANDS.match(cells[column]) and _BEFORE_THOUSANDS.search(cells[column - 1])
    return bool(is_split) and _is_bare(cells, column)
