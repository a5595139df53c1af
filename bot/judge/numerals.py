"""One form for a number, whether it came as digits, words, an ordinal or a Roman numeral."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from bot.reading.dictionary import is_real
from bot.reading.moves.numbers import WORDS, as_number

_ORDINALS = {"first": "one", "second": "two", "third": "three", "fifth": "five"}
_ORDINALS |= {"eighth": "eight", "ninth": "nine", "twelfth": "twelve", "hundredth": "hundred"}
_ORDINALS |= {re.sub("y$", "ie", word) + "th": word for word in WORDS}
_DECADES = {word[:-1] + "ies": f"{value}s" for word, value in WORDS.items() if word[-2:] == "ty"}
_SCALES = ("hundred", "thousand", "million", "billion", "dozen")
_ROMAN = re.compile(r"m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_LETTERS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
LONGEST_NUMBER = 14


@lru_cache(maxsize=1024)
def number_typo_fixed(word: str) -> str:
    """The number that a slip such as "elevn" was meant for, or else the word itself."""
    if len(word) < 5 or word in WORDS:
        return word
    near = [name for name in WORDS if OSA.distance(name, word, score_cutoff=1) == 1]
    return near[0] if len({WORDS[name] for name in near}) == 1 and not is_real(word) else word


def leading_number(run: Sequence[str]) -> tuple[str, int]:
    """The digits of the number that these words start with, and how many words it takes."""
    if run[0] in _DECADES:
        return _DECADES[run[0]], 1
    # In "thirty second" the ordinal ends the number; in "30 second" it is a unit.
    if not run[0][0].isdigit():
        run = _through_an_ordinal(run)
    if run[0] in _SCALES:
        digits, used = _cardinal(["one", *run])
        return digits, used - 1
    digits, used = _cardinal(run)
    return _spoken_year(run, digits, used) or (digits, used)


def _through_an_ordinal(run: Sequence[str]) -> Sequence[str]:
    for at, word in enumerate(run):
        if word in _ORDINALS:
            return [*run[:at], _ORDINALS[word]]
    return run


def _cardinal(run: Sequence[str]) -> tuple[str, int]:
    if not run or not (run[0] in WORDS or run[0].replace(".", "", 1).isdigit()):
        return "", 0
    # A long string of digits is a code or a constant, and every one of them counts.
    if len(run[0]) > 15:
        return run[0], 1
    for size in range(len(run), 0, -1):
        if (value := as_number(" ".join(run[:size]))) is not None:
            return str(value), size
    return "", 0


def _spoken_year(run: Sequence[str], century: str, used: int) -> tuple[str, int] | None:
    """Reads a year such as "nineteen sixty-nine" or "nineteen oh five"."""
    if used != 1 or not 10 <= WORDS.get(run[0], 0) <= 20:
        return None
    oh = len(run) > 1 and run[1] in ("oh", "o")
    year, length = _cardinal(run[1 + oh :])
    if year.isdigit() and len(year) + oh == 2:
        return century + year.zfill(2), 1 + oh + length
    return None


def roman(word: str) -> str | None:
    """The digits of a Roman numeral."""
    if not word or not _ROMAN.fullmatch(word):
        return None
    values = [_LETTERS[letter] for letter in word]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return str(sum(-value if value < following else value for value, following in pairs))
