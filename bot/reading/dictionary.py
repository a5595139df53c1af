"""Which words are real. The list is read when a ruling first needs it."""

from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA


def is_real(word: str) -> bool:
    return is_ordinary(word) or is_name(word)


def is_ordinary(word: str) -> bool:
    return word in entries()


def is_name(word: str) -> bool:
    return word.capitalize() in entries()


@lru_cache(maxsize=1024)
def is_one_slip_from_real(word: str) -> bool:
    nearest = process.extractOne(
        word, entries(), scorer=OSA.distance, processor=str.lower, score_cutoff=1
    )
    return nearest is not None


@cache
def entries() -> frozenset[str]:
    """Names have a capital, and ordinary words have none."""
    return frozenset(files(__package__).joinpath("dictionary.txt").read_text("ascii").split())
