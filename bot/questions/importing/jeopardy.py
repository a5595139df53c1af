"""Sheets in Jeopardy's style, with the clue under "answer" and "What is tin?" for tin."""

import re
from collections.abc import Sequence

from bot.questions.faults import BadQuestion
from bot.questions.importing.header import Header
from bot.questions.importing.imported import Imported
from bot.questions.importing.records import SheetRecord, usable
from bot.sheets.faults import BadFile
from rules.engine.questions import TRUE_OR_FALSE

_RESPONSE = re.compile(r"(?i)(?:what|who|where|when)(?: (?:is|are|was|were)|['’](?:s|re)) (.+?)\??")
_UNLIKE_A_TITLE = re.compile(r"(?:[Ww]hat|[Ww]ho|[Ww]here|[Ww]hen) (?:is|are|was|were) ")
_ASKS = re.compile(r"(?i)(?:what|which|who|whom|whose|where|when|why|how|name)\b")
_POINTS = re.compile(r"(?i)\b(?:this|these)\b")
_ESCAPED_QUOTE = re.compile(r"\\(['\"])")
_SETTLED = ("prompt", "clue", "statement")
"""A question column with one of these names is never taken for the answers."""
_OWN_COLUMNS = {"clue value", "daily double", "daily double value", "air date", "show number"}


def has_jeopardy_columns(header: Header) -> bool:
    return bool(_OWN_COLUMNS & {*header.names}) or {"round", "value"} <= {*header.names}


def fix_jeopardy_layout(imported: Imported, header: Header, records: Sequence[SheetRecord]) -> None:
    """Makes each record's clue its question, and the bare response its answer."""
    typed = [r for r in usable(records) if not any(map(r.has, ("options", "decoys", "clues")))]
    is_jeopardy = has_jeopardy_columns(header)
    if header.name("question") not in _SETTLED:
        names = {"question": header.heading("question"), "answer": header.heading("answer")}
        if _is_swapped(typed, is_jeopardy, names):
            is_jeopardy = True
            imported.note("columns_swapped", **names)
            whole = header.whole
            whole["question"], whole["answer"] = whole["answer"], whole["question"]
            for cells in (record.cells for record in records if not record.fault):
                cells["question"], cells["answer"] = cells["answer"], cells["question"]
        for record in typed:
            if _is_backwards(record) and _reads_as_a_clue(record):
                record.fault = BadQuestion("row_backwards", name=header.heading("question"))
    if _bare_responses(typed, is_jeopardy or header.name("question") == "clue"):
        imported.note("responses_bared")
    for record in typed if is_jeopardy else ():
        # The public archives of its clues write \" for a quotation mark.
        record.cells = {f: _ESCAPED_QUOTE.sub(r"\1", cell) for f, cell in record.cells.items()}


def _is_swapped(records: Sequence[SheetRecord], is_jeopardy: bool, names: dict[str, str]) -> bool:
    """Whether the two columns are swapped. Long answers are not enough: a glossary has them."""
    backwards = list(filter(_is_backwards, records))
    if len(backwards) * 2 <= len(records):
        return False
    if is_jeopardy or sum(map(_reads_as_a_clue, backwards)) * 4 >= len(backwards):
        return True
    if all(record.has("instructions") or record.has("judging") for record in backwards):
        return False
    raise BadFile("maybe_swapped", **names)


def _is_backwards(record: SheetRecord) -> bool:
    """Whether the question is as short as an answer, and the answer as long as a question."""
    question, answer = record.cells["question"], record.cells["answer"]
    if response := _RESPONSE.fullmatch(question):
        question = response[1]
    elif _ASKS.match(question) and question.endswith("?"):
        return False
    asked, answered = len(question.split()), len(answer.split())
    if answer.endswith("?") and not question.endswith("?"):
        return answered > asked + 2 * bool(_RESPONSE.fullmatch(answer))
    return answered >= (3 if question.isalnum() else 4) and answered > asked + 1


def _reads_as_a_clue(record: SheetRecord) -> bool:
    answer = record.cells["answer"]
    is_title = all(word[0].isupper() or len(word) < 4 for word in answer.split())
    is_statement = record.cells["question"].capitalize() in TRUE_OR_FALSE
    return not is_title and bool(is_statement or _POINTS.search(answer) or answer.endswith("?"))


def _bare_responses(records: Sequence[SheetRecord], is_jeopardy: bool) -> bool:
    """Strips "What is" from the answers. A lone one, like "Who's Next", is a title and stays."""
    phrased = [(r, found[1]) for r in records if (found := _RESPONSE.fullmatch(r.cells["answer"]))]
    clued = sum(not record.cells["question"].endswith("?") for record, _ in phrased)
    plain = [(r, bare) for r, bare in phrased if _UNLIKE_A_TITLE.match(r.cells["answer"])]
    if clued * 2 <= len(records) or not (plain or clued > 1):
        phrased = [
            (record, bare)
            for record, bare in plain
            if is_jeopardy or _POINTS.search(record.cells["question"])
        ]
    for record, bare in phrased:
        record.cells["answer"] = bare
    return bool(phrased)
