"""Which words are real. In the list, names have a capital and ordinary words have none."""

from functools import lru_cache
from pathlib import Path

from bot.reading.sorted_file import look_up, mapped

PATH = Path(__file__).with_suffix(".txt")
_WORDS = mapped(PATH)


def is_real(word: str) -> bool:
    return is_ordinary(word) or is_name(word)


@lru_cache(maxsize=1024)
def is_ordinary(word: str) -> bool:
    return look_up(_WORDS, word) is not None


def is_name(word: str) -> bool:
    return is_ordinary(word.capitalize())
