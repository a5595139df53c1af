"""How two names are related, by WordNet. tools/make_thesaurus.py describes the file."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from bot.reading.sorted_file import look_up, mapped

PATH = Path(__file__).with_suffix(".txt")
# WordNet's fields. Outside the concrete ones it is loose: it has speed and velocity as one.
_PERSON = 18
_NOUNS = range(3, 29)
_CONCRETE = (5, 6, 8, 13, 15, 17, 20, 26, 27)
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))
_USUAL_SENSES = 3


class Relation(IntEnum):
    UNKNOWN = 0
    DIFFERENT = 1
    RELATED = 2
    """Broader, a part, a whole, or so near that people may not tell them apart."""
    NARROWER = 3
    LIKELY_SAME = 4
    SAME = 5


class Sense(NamedTuple):
    code: str
    field: int
    named: bool
    distinct: bool
    above: tuple[str, ...]
    wholes: tuple[str, ...]

    @property
    def is_person(self) -> bool:
        return self.field == _PERSON


Senses = tuple[Sense, ...]


def senses_of(name: str) -> Senses:
    """A name's senses, nouns and the commonest first. Pass it in lower case, without spaces."""
    stems = [name.removesuffix(end) + to for end, to in _PLURALS if name[2:].endswith(end)]
    codes = [code for form in (name, *stems) for code in _split(_entry(form))]
    return tuple(map(_sense, dict.fromkeys(codes)))


@lru_cache(maxsize=512)
def _entry(key: str) -> str:
    # Unmapped after each look-up, or the whole file would count as the daemon's memory.
    with mapped(PATH) as lines:
        return look_up(lines, key) or ""


def _split(codes: str) -> tuple[str, ...]:
    return tuple(filter(None, codes.split(",")))


@lru_cache(maxsize=2048)
def _sense(code: str) -> Sense:
    field, above, wholes, *_ = f"{_entry(f':{code}')}  ".split(" ")
    number, marked = int(field.rstrip("nd")), not field.isdigit()
    return Sense(code, number, "n" in field, marked, _split(above), _split(wholes))


def named(senses: Senses) -> Senses:
    return tuple(sense for sense in senses if sense.named)


def is_someone(senses: Senses) -> bool:
    return any(sense.is_person for sense in named(senses))


def relate(wanted: Senses, given: Senses) -> Relation:
    if not wanted or not given:
        return Relation.UNKNOWN
    if not set(wanted).isdisjoint(given):
        return Relation.SAME if _plain_sense(wanted) & _plain_sense(given) else Relation.LIKELY_SAME
    if wanted[0].distinct and given[0].distinct:  # not people who are called a lion or a tiger
        wanted, given = _like_the_first(wanted), _like_the_first(given)
    return _by_descent(wanted, given) or _as_strangers(
        wanted[:_USUAL_SENSES], given[:_USUAL_SENSES]
    )


def _like_the_first(senses: Senses) -> Senses:
    return tuple(sense for sense in senses if sense.distinct or sense.field == senses[0].field)


def _by_descent(wanted: Senses, given: Senses) -> Relation:
    if _reaches(given, wanted):
        return Relation.NARROWER
    if _reaches(wanted, given, wholes=True) or _reaches(given, wanted, wholes=True):
        return Relation.RELATED
    return Relation.UNKNOWN


def _plain_sense(senses: Senses) -> set[Sense]:
    """The usual sense, or none for a name that several bear, such as Adams."""
    first = senses[0]
    is_plain = len(named(senses)) == 1 if first.named else first.field in _CONCRETE
    return {first} if is_plain else set()


def _as_strangers(wanted: Senses, given: Senses) -> Relation:
    if any(_are_akin(*pair) for pair in product(wanted, given)):
        return Relation.RELATED
    are_things = wanted[0].field in _NOUNS and given[0].field in _NOUNS
    return Relation.DIFFERENT if are_things else Relation.UNKNOWN


def _are_akin(one: Sense, other: Sense) -> bool:
    if one.distinct or other.distinct:
        return False
    return not _ancestors([one], steps=2).isdisjoint(_ancestors([other], steps=2))


def _reaches(senses: Senses, others: Senses, wholes: bool = False) -> bool:
    starts = [*senses, *(_sense(code) for sense in senses for code in sense.wholes if wholes)]
    return not _ancestors(starts).isdisjoint(others)


def _ancestors(senses: Iterable[Sense], steps: int = 20) -> set[Sense]:
    """The senses, and the broader ones up to `steps` above them."""
    found = fresh = set(senses)
    for _ in range(steps):
        fresh = {_sense(code) for sense in fresh for code in sense.above} - found
        found = found | fresh
    return found
