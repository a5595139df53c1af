"""Listed sets of things, such as countries. Two of a set are never the same answer."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.judge.word_lists import PEERS
from bot.judge.words import Word

_KIND_OF = {name: kind for kind, names in PEERS.items() for name in names}
_REGIONS = ("land", "state", "continent")
_COMPASS = {point[0]: point for point in PEERS["direction"]}
_LONGEST = 3


def peers(words: Sequence[Word]) -> set[str]:
    """The listed things that these words name. The longest name wins: New Mexico, not Mexico."""
    found = set()
    at = 0
    while at < len(words):
        runs = (words[at : at + size] for size in range(_LONGEST, 0, -1))
        names = ("-".join(word.text for word in run) for run in runs)
        name = next((name for name in names if name in _KIND_OF), "")
        found.add(name)
        at += name.count("-") + 1
    return found - {""}


def rivals_of(name: str) -> list[str]:
    kind = PEERS[_KIND_OF[name]] if name in _KIND_OF else []
    return [other for other in kind if other != name]


def with_compass_points(words: Sequence[Word]) -> list[Word]:
    """Reads "W. Virginia" as West Virginia, and leaves George W. Bush alone."""
    spelled = list(words)
    for at, (letter, place) in enumerate(pairwise(words)):
        point = _COMPASS.get(letter.text)
        if point and f"{point}-{place.text}" in _KIND_OF:
            spelled[at] = replace(letter, text=point)
    return spelled


def any_rivals(some: set[str], others: set[str]) -> bool:
    return any(_are_rivals(one, other) for one in some for other in others)


def _are_rivals(one: str, other: str) -> bool:
    return _KIND_OF[one] == _KIND_OF[other] or one.endswith(other) or other.endswith(one)


def is_region(words: Sequence[Word]) -> bool:
    """Whether they could say where a place is, as in "Paris, France"."""
    name = "-".join(word.text for word in words)
    return _KIND_OF.get(name) in _REGIONS or name in ("usa", "us", "uk", "dc")
