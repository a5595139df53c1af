"""Rules on a Word Bridge, such as HONEY ___ LIGHT, where only a word that fits will do."""

import re
from collections.abc import Sequence

from bot.judge import ruling
from bot.judge.ruling import Ruling
from bot.judge.thesaurus import senses_of
from bot.judge.words import Word, run_together, split_words
from bot.reading.dictionary import is_real

_BRIDGE = re.compile(r"(?:.*: *)?([a-z]+) *(?:_+|\.{3,}|…|\?+) *([a-z]+)\W*")


def ends_of(text: str) -> tuple[str, str] | None:
    found = _BRIDGE.fullmatch(text.lower())
    return (found[1], found[2]) if found else None


def without_ends(ends: tuple[str, str], given: str) -> str:
    """Turns "honeymoon, moonlight" into "moon, moon"."""
    first, last = ends
    return re.sub(rf"(?i)\b{first}(?= ?[a-z]{{2}})|(?<=[a-z]{{2}}) ?{last}\b", "", given)


def rule_on_rival(ends: tuple[str, str], given: str) -> Ruling:
    """Rules on a word not in the key. No list has every compound, so one match is a doubt."""
    readings = (_said(split_words(text), ends) for text in (given, without_ends(ends, given)))
    words = [word for word in readings if is_real(word)]
    sides = [_is_known(ends[0] + word) + _is_known(word + ends[1]) for word in words]
    rulings = (ruling.NO_BRIDGE, ruling.HALF_A_BRIDGE, ruling.OTHER_BRIDGE)
    return rulings[max(sides)] if sides else ruling.UNKNOWN


def _said(words: Sequence[Word], ends: tuple[str, str]) -> str:
    return run_together([word for word in words if not word.hedge and word.text not in ends])


def _is_known(compound: str) -> bool:
    return is_real(compound) or bool(senses_of(compound))
