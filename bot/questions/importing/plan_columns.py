"""A sheet's `show`, `episode` and `round`, which hosts often write only on a block's first row."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from bot.questions.building import build_question
from bot.questions.columns import PLANNING
from bot.questions.faults import BadQuestion
from bot.questions.importing.header import Header
from bot.questions.importing.imported import Imported, PlanCells
from bot.questions.importing.jeopardy import has_jeopardy_columns
from bot.questions.importing.records import SheetRecord
from bot.sheets.grid import Place, Row, text_at
from bot.sheets.text import tidy

_DITTO = ('"', "''", "”", "〃", "ditto", "same")
_DASHES = ("-", "–", "—")
_NONE = (*_DASHES, "none", "n/a", "bank")


def take_plan_columns(imported: Imported, header: Header) -> dict[str, int]:
    """Takes them out of the header. They are passed over if they cannot name our episodes."""
    columns = {name: header.whole.pop(name) for name in PLANNING if name in header.whole}
    if has_jeopardy_columns(header) or not ("episode" in columns or len(columns) > 1):
        header.ignored = sorted([*header.ignored, *columns.values()])
        if "round" in columns and not has_jeopardy_columns(header):
            imported.note("round_alone", name=header.cells[columns["round"]])
        return {}
    return columns


def read_plan(
    imported: Imported, columns: Mapping[str, int], rows: Mapping[Place, Row], fill_down: bool
) -> None:
    """Even a row with no question counts, since it may head a block."""
    typed = {place: _cells(row, columns) for place, row in rows.items()}
    pairs = list(pairwise(typed.values()))
    # Where each row repeats its round or its episode, a row that has none is meant to have none.
    repeats_round = any(
        b.round and (b.round, b.episode or a.episode) == (a.round, a.episode) for a, b in pairs
    )
    repeats_episode = any(b.episode and b.episode == a.episode and not b.round for a, b in pairs)
    above = PlanCells()
    for place, cells in typed.items():
        cells = _with_dittos(cells, above)
        if (cells.episode or cells.round).lower() in _NONE:
            cells = above = PlanCells()
        elif cells.is_filled:
            cells = above = _completed(cells, above, fill_down and not repeats_round)
        elif fill_down and not (repeats_round or repeats_episode) and above.is_filled:
            cells = replace(above, inherited=True)
        else:
            cells = PlanCells()
        imported.plan[place] = replace(cells, in_sheet=True)


def tell_rounds(imported: Imported, records: Iterable[SheetRecord]) -> None:
    """So that a qualifier is read as a number. The rows below one need not be qualifiers too."""
    above = PlanCells()
    for record in records:
        cells = imported.plan.get(record.place, above)
        if not cells.inherited or cells.words != above.words:
            record.cells["round"] = cells.round
        above = cells


def fill_themes_down(imported: Imported, records: Iterable[SheetRecord]) -> None:
    """A row that goes on a block takes the theme above it too, if it is the same kind of question.

    Where a sheet repeats its themes, a row that has none is meant to have none.
    """
    planned = [(r, cells) for r in records if not r.fault and (cells := imported.plan.get(r.place))]
    themes = [(record.cells.get("theme", ""), cells.words) for record, cells in planned]
    if any(a[0] and a == b for a, b in pairwise(themes)):
        return
    head, block, count = None, PlanCells().words, 0
    for record, cells in planned:
        if cells.inherited and record.cells.get("theme") in _DASHES:
            head, record.cells["theme"] = None, ""
        elif record.cells.get("theme"):
            head, block = record, cells.words
        elif not cells.inherited or cells.words != block:
            head = None
        elif head and (kind := _kind(record)) and kind == _kind(head):
            record.cells["theme"], count = head.cells["theme"], count + 1
    if count:
        imported.note("themes_filled_down", count=count)


def _kind(record: SheetRecord) -> str | None:
    try:
        return build_question({**record.cells, **record.lists}).kind
    except BadQuestion:
        return None


def _cells(row: Row, columns: Mapping[str, int]) -> PlanCells:
    show, episode, round = (
        tidy(text_at(row, columns[n])) if n in columns else "" for n in PLANNING
    )
    return PlanCells(show, episode, round)


def _with_dittos(cells: PlanCells, above: PlanCells) -> PlanCells:
    both = zip(cells.words, above.words, strict=True)
    show, episode, round = (old if new.lower() in _DITTO else new for new, old in both)
    return PlanCells(show, episode, round)


def _completed(cells: PlanCells, above: PlanCells, in_blocks: bool) -> PlanCells:
    show = cells.show or above.show
    episode = cells.episode or (above.episode if show == above.show else "")
    goes_on = in_blocks and (show, episode) == (above.show, above.episode)
    return PlanCells(show, episode, cells.round or (above.round if goes_on else ""))
