"""Lengths of time as people write them."""

import re
from datetime import timedelta

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        0.001: "ms millisecond milliseconds",
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hr hrs hour hours",
        86400: "d day days",
        604800: "w wk wks week weeks",
    }.items()
    for spelling in spellings.split()
}
_WORDS = {"a": 1, "an": 1, "another": 1} | {
    word: n for n, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}
_PART = rf"(?:(\d{{1,9}}(?:\.\d{{1,9}})?)\s*|({'|'.join(_WORDS)})\s+)({'|'.join(_UNITS)})(?![a-z])"
DURATION = re.compile(rf"(?<![\w.,-]){_PART}(?:(?:,|\s|and)*{_PART})*", re.IGNORECASE)
LONGEST = timedelta(days=365)


def parse_duration(text: str) -> timedelta:
    if not DURATION.fullmatch(text.strip()):
        raise ValueError(f'"{text}" is not a length of time. Write it like "3 days" or "48h"')
    seconds = sum(
        (float(digits) if digits else _WORDS[word]) * _UNITS[unit]
        for digits, word, unit in re.findall(_PART, text.lower())
    )
    if seconds > LONGEST.total_seconds():
        raise ValueError(f'"{text}" is too long. The most is {LONGEST.days} days')
    return timedelta(seconds=round(seconds, 3))
