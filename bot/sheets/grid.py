"""A sheet as rows of text, in the same form for every file format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.sheets.faults import BadRow

Row = Sequence[str | BadRow]
"""An unreadable cell holds its fault, which is raised only if the column is used."""
DEEPEST_HEADER = 100
"""How many filled rows may stand above a header."""


class Place(NamedTuple):
    unit: Literal["row", "line", "item"]
    number: int
    sheet: str = ""


class Quoted(str):
    """A CSV cell that was in quotation marks, and so is surely one whole cell."""


@dataclass(frozen=True)
class Sheet:
    rows: Iterable[tuple[int, Row | BadRow]]
    """The filled rows with their numbers. Only an unquoted CSV cell begins with a space."""
    name: str = ""
    separator: str = ""
    """Empty for a workbook."""
    hidden: bool = False


def text_at(row: Row, column: int) -> str:
    """Empty if the cell is missing or cannot be read."""
    cell = row[column] if column < len(row) else ""
    return cell if isinstance(cell, str) else ""


def cell_at(row: Row, column: int) -> str:
    """Raises BadRow if the cell cannot be read."""
    cell = row[column] if column < len(row) else ""
    if isinstance(cell, BadRow):
        raise cell
    return cell
