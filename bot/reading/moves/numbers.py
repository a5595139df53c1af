"""Numbers among the tokens, in figures or in words. Each reader takes the longest that it can."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.reading.moves.tokens import Lexeme, tokenize

Found = Iterator[tuple[int, int]]

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
WORDS = {word: n for n, word in enumerate(_UNITS)} | {"fourty": 40}
WORDS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "grand": 10**3}
_SCALES |= dict.fromkeys(("million", "millions", "mil", "mill", "mio", "mn"), 10**6)
_SCALES |= {"billion": 10**9, "bn": 10**9, "trillion": 10**12}
OPENING_WORDS = {*WORDS, *_PLACES, "a", "half"}
_LONGEST_FIGURE = 30


def small(tokens: Sequence[Lexeme], at: int) -> Found:
    """A whole number in figures, or up to 99 in words."""
    key = tokens[at].key
    if key.isdecimal() and len(key) < _LONGEST_FIGURE:
        yield at + 1, int(key)
    elif key in WORDS:
        unit = WORDS.get(tokens[at + 1].key, 0) if WORDS[key] >= 20 else 0
        yield (at + 2, WORDS[key] + unit) if 0 < unit < 10 else (at + 1, WORDS[key])


def whole(tokens: Sequence[Lexeme], at: int) -> Found:
    """Reads a whole number that may be one of a list, so only "hundred" may extend it."""
    for end, value in [(at + 1, 1)] if tokens[at].key == "a" else small(tokens, at):
        if tokens[end].key == "hundred":
            yield end + 1, value * 100
        elif tokens[at].key != "a":
            yield end, value


def ordinal(tokens: Sequence[Lexeme], at: int) -> Found:
    if tokens[at].key in _PLACES:
        yield at + 1, _PLACES.index(tokens[at].key) + 1
    elif tokens[at].kind == "number" and tokens[at + 1].key in ("st", "nd", "rd", "th"):
        yield from ((end + 1, value) for end, value in small(tokens, at))


def amount(tokens: Sequence[Lexeme], at: int) -> Iterator[tuple[int, int | float]]:
    """Any number, as in "1.2 million", "8 300 000" or "two thousand and five"."""
    if year := _year(tokens, at):
        yield year
    elif found := _scaled(tokens, at, max(_SCALES.values()) + 1):
        end, value = found
        readings = [int(value) if value.denominator == 1 else float(value)]
        # In much of the world, 1.500 is fifteen hundred.
        units, _, decimals = tokens[at].text.partition(".")
        if end == at + 1 and len(decimals) == 3 and len(units.lstrip("0")) in (1, 2, 3):
            readings.insert(0 if decimals.endswith("0") else 1, int(value * 1000))
        yield from ((end, each) for each in readings)


def _year(tokens: Sequence[Lexeme], at: int) -> tuple[int, int] | None:
    """Reads a year such as "nineteen eighty-four"."""
    century = WORDS.get(tokens[at].key, 0)
    if 10 < century <= 20 and WORDS.get(tokens[at + 1].key, 0) >= 10:
        end, years = next(small(tokens, at + 1))
        return end, 100 * century + years
    return None


def _scaled(tokens: Sequence[Lexeme], at: int, below: int) -> tuple[int, Fraction] | None:
    """A count, each scale that follows it, and whatever smaller number follows a scale."""
    if not (found := _count(tokens, at)):
        return None
    (end, value), last = found, 0
    while last < (scale := _SCALES.get(tokens[end].key, 0)) < below:
        end, value, last = end + 1, value * scale, scale
        start = end + (tokens[end].key == "and")
        rest = _scaled(tokens, start, scale)
        if rest and rest[1] < scale and tokens[start].kind == tokens[at].kind:
            end, value = rest[0], value + rest[1]
    return (end, value) if last or tokens[at].key not in ("a", "half") else None


def _count(tokens: Sequence[Lexeme], at: int) -> tuple[int, Fraction] | None:
    keys = [token.key for token in tokens[at : at + 2]]
    if keys == ["half", "a"]:
        return at + 2, Fraction(1, 2)
    if keys[0] == "a":
        return at + 1, Fraction(1)
    if tokens[at].kind == "number" and len(keys[0]) < _LONGEST_FIGURE:
        return _with_fraction(tokens, *_grouped(tokens, at))
    found = next(small(tokens, at), None)
    return found and _with_fraction(tokens, found[0], Fraction(found[1]))


def _grouped(tokens: Sequence[Lexeme], at: int) -> tuple[int, Fraction]:
    """Reads digits whose thousands are separated by spaces, or by two or more points."""
    end, digits = at + 1, tokens[at].key
    while len(tokens[at].key) <= 3 and digits.isdecimal() and len(digits) < _LONGEST_FIGURE:
        group = end + (tokens[end].text == "." and tokens[end + 1].start == tokens[end].end)
        if not (len(tokens[group].text) == 3 and tokens[group].key.isdecimal()):
            break
        end, digits = group + 1, digits + tokens[group].key
    return end, Fraction(digits)


def _with_fraction(tokens: Sequence[Lexeme], end: int, value: Fraction) -> tuple[int, Fraction]:
    keys = [token.key for token in tokens[end : end + 3]]
    if keys == ["and", "a", "half"]:
        return end + 3, value + Fraction(1, 2)
    if keys[0] == "point" and (tenths := next(small(tokens, end + 1), None)):
        return tenths[0], value + Fraction(f"0.{tenths[1]}")
    return end, value


def as_number(text: str) -> int | float | None:
    """The value of a text that is one number and nothing else, or None."""
    tokens = tokenize(text)
    return next((value for end, value in amount(tokens, 0) if end == len(tokens) - 1), None)
