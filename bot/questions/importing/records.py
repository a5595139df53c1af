"""A sheet's row by field, while what its columns mean is being decided."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.questions.columns import LISTS, split_list
from bot.questions.faults import BadQuestion
from bot.sheets.faults import BadRow
from bot.sheets.grid import Place
from bot.sheets.text import tidy

_BRACKETED = re.compile(r"""\[\s*(['"])(.*)\1\s*\]""", re.S)
_BETWEEN_QUOTED = re.compile(r"""['"][\s,]*+['"]""")


@dataclass(slots=True)
class SheetRecord:
    place: Place
    cells: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    """An empty column keeps its place in a list, since answers may count places."""
    fault: BadRow | None = None

    def has(self, field: str) -> bool:
        return bool(self.cells.get(field) or any(self.lists.get(field, ())))


def usable(records: Iterable[SheetRecord]) -> list[SheetRecord]:
    """The records that can still become questions, and so show what a column means."""
    return [r for r in records if not r.fault and r.cells["question"] and r.cells["answer"]]


def split_lists(records: Sequence[SheetRecord]) -> None:
    """Splits each list that is in one cell, and tidies every cell and item."""
    for name in LISTS:
        listing = [(r, _items(name, cell)) for r in records if (cell := r.cells.pop(name, ""))]
        counts = {items[0].count(",") if len(items) == 1 else 0 for _, items in listing}
        has_commas = name in ("options", "decoys") and 0 not in counts
        for record, items in listing:
            if has_commas and (len(counts) > 1 or counts == {1} or "," in record.cells["answer"]):
                record.fault = BadQuestion("comma_list", field=name)
            items = items[0].split(",") if has_commas else items
            record.lists[name] = [*filter(tidy, items), *record.lists.get(name, ())]
    for record in records:
        record.cells = {name: tidy(cell) for name, cell in record.cells.items()}
        record.lists = {name: list(map(tidy, items)) for name, items in record.lists.items()}


def unify_themes(records: Sequence[SheetRecord]) -> None:
    """Gives themes such as "Birds" and "birds" the spelling that came first."""
    spellings: dict[str, str] = {}
    for record in records:
        if theme := record.cells.get("theme"):
            key = unicodedata.normalize("NFKC", theme).casefold().rstrip(".")
            record.cells["theme"] = spellings.setdefault(key, theme)


def _items(name: str, cell: str) -> list[str]:
    """Splits a list, including one that a program wrote as ["Flute", "Oboe"]."""
    found = _BRACKETED.fullmatch(cell)
    return _BETWEEN_QUOTED.split(found[2]) if found else split_list(name, cell)
