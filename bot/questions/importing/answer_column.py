"""Decides whether the answer column gives an option's text, letter, or number from 1 or 0.

Each reading is tried on every row. One that leaves rows unexplained loses to one that does not.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from bot.questions.faults import BadQuestion
from bot.questions.importing.header import Header, label
from bot.questions.importing.imported import Imported
from bot.questions.importing.records import SheetRecord, usable
from bot.questions.kinds import TRUTH, are_true_and_false, option_by_text
from bot.sheets.faults import MOST_COLUMNS, BadFile
from bot.sheets.text import tidy

Readings = Mapping[str, str]
"""The option that a row's answer names, under each reading that gives one."""

_WORDS, _LETTER, _FROM_1, _FROM_0 = _READINGS = ("words", "letter", "from_1", "from_0")
_DECLARED = {"text": _WORDS, "letter": _LETTER, "from 1": _FROM_1, "from 0": _FROM_0}
_LABEL = re.compile(r"(?i)(?:(?:option|opt|answer|choice)[ _]?)?[(#]?([a-z]|\d\d?)(?:[.,]0+)?[.)]?")
_SEVERAL = re.compile(r"(?i)(?:[a-h]|\d)(?: ?[,;.&|] ?(?:[a-h]|\d))+")
_FIGURE = re.compile(r"[-+]?\d[\d.,]*")
_COUNTING = "".join(map(str, range(1, MOST_COLUMNS)))
_SERIES = (ascii_lowercase, _COUNTING, f"0{_COUNTING}")
_SLIPS = 10
"""A reading may miss one row, as a typo, for every so many that its rival misses."""


def name_answers(imported: Imported, header: Header, records: Sequence[SheetRecord]) -> None:
    """Replaces each record's answer with the text of the right option."""
    records = [record for record in usable(records) if not record.has("decoys")]
    rows = [(record, _readings(record)) for record in records if record.has("options")]
    if not rows:
        return _refuse_labels_alone(header, records)
    declared = _declared(header)
    possible = {declared} if declared else _likeliest(header, _possible(rows), rows)
    used = set()
    for record, readings in rows:
        try:
            reading = _chosen(record, readings, possible, header.heading("answer"))
            record.cells["answer"] = readings[reading]
            used.add(reading)
        except BadQuestion as fault:
            record.fault = fault
    _refuse_if_mostly_unclear([record for record, _ in rows])
    for record in records if _WORDS not in possible else ():
        if not (record.has("options") or record.has("kind")) and _is_label(record.cells["answer"]):
            record.fault = BadQuestion("label_alone", given=record.cells["answer"])
    if used:
        imported.note("answers_read", readings=[r for r in _READINGS if r in used])
    return None


def _readings(record: SheetRecord) -> Readings:
    answer, options = record.cells["answer"], record.lists["options"]
    found = {_WORDS: _by_words(answer, list(filter(None, options)))}
    if named := _LABEL.fullmatch(answer):
        mark, places = named[1].lower(), dict(enumerate(options))
        if mark.isdecimal():
            found |= {_FROM_1: places.get(int(mark) - 1, ""), _FROM_0: places.get(int(mark), "")}
        else:
            found[_LETTER] = places.get(ascii_lowercase.find(mark), "")
    return {reading: option for reading, option in found.items() if option}


def _by_words(answer: str, options: Sequence[str]) -> str:
    if answer not in options and are_true_and_false(options):
        answer = (TRUTH | {"1": "True", "0": "False"}).get(answer.casefold(), answer)
    return option_by_text(answer, options)


def _looks_like_an_option(record: SheetRecord) -> bool:
    """Whether the answer resembles the options: 2 beside 1, 3 and 5 may be a typo, not an index."""
    is_figure = _FIGURE.fullmatch(record.cells["answer"])
    is_letter = len(record.cells["answer"]) == 1 and not is_figure
    return any(
        (is_figure and _FIGURE.fullmatch(option))
        or (is_letter and len(option) == 1 and option.isalpha())
        for option in record.lists["options"]
    )


def _possible(rows: Sequence[tuple[SheetRecord, Readings]]) -> set[str]:
    """The readings that no other reading beats."""
    weights = Counter[frozenset[str]]()
    for record, readings in rows:
        may_be_a_typo = _looks_like_an_option(record) and _WORDS not in readings
        weights[frozenset(readings)] += 1 if may_be_a_typo else 2

    def only(reading: str, rival: str) -> int:
        return sum(n for fit, n in weights.items() if reading in fit and rival not in fit)

    def beats(reading: str, rival: str) -> bool:
        # Rows that nothing explains suggest options that leave out the right one.
        least = max(1, weights[frozenset()]) if rival == _WORDS else 0
        return only(reading, rival) > max(least, _SLIPS * only(rival, reading) - 1)

    return {rival for rival in _READINGS if not any(beats(r, rival) for r in _READINGS)}


def _declared(header: Header) -> str | None:
    labels = "".join(label(header.names[column]) for column in header.spread.get("options", ()))
    if not any(series.startswith(labels) for series in _SERIES):
        return _WORDS  # with an option's column missing, the others' places are wrong
    said = tidy(re.sub(r"[\W_]", " ", header.heading("answer").casefold()))
    return next((r for end, r in _DECLARED.items() if said.endswith(f" {end}")), None)


def _likeliest(
    header: Header, possible: set[str], rows: Sequence[tuple[SheetRecord, Readings]]
) -> set[str]:
    """Narrows the possible readings by the column headings."""
    said, options = header.heading("answer").casefold(), header.spread.get("options", [])
    first = label(header.names[options[0]]) if options else ""
    is_index = re.search("index|idx", said)
    # Kahoot and Blooket head the column "Correct answer(s)", and take only numbers.
    is_kahoot = "(s)" in said and first == "1"
    is_number = is_kahoot or header.name("answer").endswith(("number", " no"))
    if (is_index or is_number) and possible & {_FROM_0, _FROM_1}:
        possible = possible - {_WORDS}
    places = [
        readings.keys() & {_FROM_0, _FROM_1} for _, readings in rows if _WORDS not in readings
    ]
    if possible >= {_FROM_0, _FROM_1} and {_FROM_0} in places and {_FROM_1} in places:
        raise BadFile("from_0_and_1", name=header.heading("answer"))
    if possible >= {_FROM_0, _FROM_1} and (first == "0" or (first == "1" and not is_index)):
        return possible - {_FROM_1 if first == "0" else _FROM_0}
    return possible


def _chosen(record: SheetRecord, readings: Readings, possible: set[str], heading: str) -> str:
    answer, is_alike = record.cells["answer"], _looks_like_an_option(record)
    if not (is_alike or _FROM_0 in readings or _FROM_1 in readings) and readings:
        return next(iter(readings))  # plain words or a plain letter need no column to explain them
    fitting = [reading for reading in readings if reading in possible]
    if is_alike and _WORDS in possible and _WORDS not in fitting:
        fitting = []
    if len({readings[reading] for reading in fitting}) > 1:
        reason = "place_or_value" if _WORDS in fitting else "from_0_or_1"
        raise BadQuestion(reason, given=answer, name=heading)
    if fitting:
        return fitting[0]
    if _SEVERAL.fullmatch(answer) and not (is_alike and _WORDS in possible):
        raise BadQuestion("several_right", given=answer)
    is_place = _WORDS not in possible and answer.isdecimal()
    raise BadQuestion("no_such_option" if is_place else "not_an_option", given=answer)


def _refuse_if_mostly_unclear(records: Sequence[SheetRecord]) -> None:
    faults = [
        r.fault for r in records if r.fault and r.fault.reason in ("place_or_value", "from_0_or_1")
    ]
    if len(faults) * 2 > len(records) > 1:
        raise BadFile(**faults[0].facts)


def _is_label(answer: str) -> bool:
    named = _LABEL.fullmatch(answer)
    return bool(named and named[1].casefold() in set("abcde012345"))


def _refuse_labels_alone(header: Header, records: Sequence[SheetRecord]) -> None:
    """Refuses a sheet whose answers are all like B or 2, with no option columns recognized."""
    unread = header.ignored + header.spread.get("also", [])
    is_labelled = all(_is_label(r.cells["answer"]) and not r.has("kind") for r in records)
    if records and len(unread) > 1 and is_labelled:
        raise BadFile("options_unnamed", name=header.heading("answer"))
