"""How alike two words are. A dictionary tells a typo from a different word."""

import re
from enum import IntEnum

from rapidfuzz.distance import OSA, Prefix

from bot.reading.dictionary import is_name, is_one_slip_from_real, is_ordinary, is_real
from bot.reading.judge.peers import rivals_of
from bot.reading.judge.tables import ABBREVIATIONS, GRAMMAR, IRREGULAR_PLURALS, NICKNAMES, UNITS
from bot.reading.judge.words import Word

_EQUALS = {
    (one, other)
    for group in (*ABBREVIATIONS, *UNITS, *IRREGULAR_PLURALS)
    for one in group
    for other in group
}
_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"))
_AMERICAN = (
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w\w[tb])re(?=s?$)", "er"),
    (r"(?<=\w{3}[iy])s(?=e|ation|ing)", "z"),
    (r"(?<=\w{3})ence$", "ense"),
    (r"[ao]e(?=\w{3})", "e"),
)
_SOUNDS = (
    (r"ph", "f"),
    (r"t?s?ch|sh", "c"),
    (r"c(?=[eiy])|z", "s"),
    (r"ck|c|q", "k"),
    (r"x", "ks"),
    (r"(?<=.)h", ""),
    (r"w", "v"),
    (r"y|j", "i"),
    (r"(.)\1+", r"\1"),
)


class Likeness(IntEnum):
    NONE = 0
    OTHER_WORD = 1
    """Close, but a real word or name in its own right."""
    ROUGH = 2
    """Probably the word, badly spelled."""
    TYPO = 3
    SAME = 4


def likeness(wanted: Word, given: Word) -> Likeness:
    one, other = wanted.text, given.text
    # The "I" of "Elizabeth I think" is no part of an answer.
    if given.hedge and not wanted.hedge:
        return Likeness.NONE
    if one == other or wanted.typed == given.typed or (one, other) in _EQUALS:
        return Likeness.SAME
    if wanted.is_number or given.is_number:
        return Likeness.SAME if _same_number(wanted, given) else Likeness.NONE
    if one in GRAMMAR or other in GRAMMAR or given.hedge:
        return Likeness.NONE
    if _is_plural(one, other) or _is_plural(other, one):
        # Williams is not William.
        both_names = wanted.capital and is_name(one) and is_name(other)
        harmless = not both_names or is_ordinary(min(one, other, key=len))
        return Likeness.SAME if harmless else Likeness.ROUGH
    return _misspelling(one, other)


def _same_number(wanted: Word, given: Word) -> bool:
    if wanted.text.endswith("0s") and given.text.endswith("0s"):
        return "19" + min(wanted.text, given.text, key=len) in (wanted.text, given.text)
    return given.numeral == wanted.text or wanted.numeral == given.text


def _is_plural(one: str, many: str) -> bool:
    if len(one) < 3 or (one.endswith("s") and many == one + "s"):
        return False
    return any(one.endswith(end) and many == one.removesuffix(end) + to for end, to in _PLURALS)


def _misspelling(wanted: str, given: str) -> Likeness:
    size = max(len(wanted), len(given))
    edits = OSA.distance(wanted, given, score_cutoff=6)
    if min(len(wanted), len(given)) < 3 or edits > min(size // 2, 6):
        return Likeness.NONE
    if _rewritten(wanted, _AMERICAN) == _rewritten(given, _AMERICAN):
        return Likeness.SAME
    if is_real(given):
        return _as_another_word(wanted, given, edits)
    found = _as_a_slip(wanted, given, edits)
    if (
        found
        and _sound(wanted) != _sound(given)
        and _could_be_meant_otherwise(wanted, given, edits)
    ):
        return Likeness.OTHER_WORD
    return found


def _as_another_word(wanted: str, given: str, edits: int) -> Likeness:
    if any(wanted in names and given in names for names in NICKNAMES):
        return Likeness.TYPO
    if _sound(wanted) == _sound(given) and not is_ordinary(given):
        return Likeness.ROUGH
    size = max(len(wanted), len(given))
    return Likeness.OTHER_WORD if edits <= 1 + (size >= 7) else Likeness.NONE


def _as_a_slip(wanted: str, given: str, edits: int) -> Likeness:
    size = max(len(wanted), len(given))
    sounds = _sound(wanted), _sound(given)
    same_consonants = _skeleton(sounds[0]) == _skeleton(sounds[1])
    if sounds[0] == sounds[1]:
        return Likeness.TYPO
    if edits == 1:
        return Likeness.TYPO if size >= 5 or sorted(wanted) == sorted(given) else Likeness.ROUGH
    if edits == 2 and size >= (7 if same_consonants else 9):
        return Likeness.TYPO
    if (same_consonants and size >= 5) or OSA.distance(*sounds) <= size // 3:
        return Likeness.ROUGH
    return Likeness.NONE


def _could_be_meant_otherwise(wanted: str, given: str, edits: int) -> bool:
    """Both "Austrlia" and "stalagmits" are as near to a wrong answer as to the right one."""
    if any(OSA.distance(rival, given) <= edits for rival in rivals_of(wanted)):
        return True
    return edits > 1 and is_one_slip_from_real(given)


def _sound(word: str) -> str:
    return _rewritten(word, _SOUNDS)


def _rewritten(word: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rules:
        word = re.sub(pattern, replacement, word)
    return word


def _skeleton(word: str) -> str:
    return re.sub("[aeiou]+", "a", word).rstrip("a")


def same_root(one: str, other: str) -> bool:
    """As "Egypt" and "Egyptian", or "swim" and "swimming"."""
    shared, shorter = Prefix.similarity(one, other), min(len(one), len(other))
    return one.isalpha() and (shared >= max(5, shorter - 3) or shared == shorter >= 4)
