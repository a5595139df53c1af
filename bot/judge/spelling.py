"""How alike two words are. A dictionary tells a typo from a different word."""

import re
from enum import IntEnum
from itertools import permutations
from string import ascii_lowercase

from rapidfuzz.distance import OSA, Prefix

from bot.judge.same_kind import rivals_of
from bot.judge.word_lists import (
    ABBREVIATIONS,
    CONTRASTS,
    GRAMMAR,
    IRREGULAR_PLURALS,
    NICKNAMES,
    UNITS,
)
from bot.judge.words import Word
from bot.reading.dictionary import is_name, is_ordinary, is_real

_EQUALS = {
    (one, other)
    for group in (*ABBREVIATIONS, *UNITS, *IRREGULAR_PLURALS)
    for one in group
    for other in group
}
_CONTRASTS = [pair for group in CONTRASTS for pair in permutations(group, 2)]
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
    # The "I" of "Elizabeth I think" is no part of an answer.
    if given.hedge and not wanted.hedge:
        return Likeness.NONE
    if _are_equal(wanted, given):
        return Likeness.SAME
    if given.hedge or _takes_no_slip(wanted) or _takes_no_slip(given):
        return Likeness.NONE
    return _as_a_plural(wanted, given.text) or _misspelling(wanted.text, given.text)


def _are_equal(wanted: Word, given: Word) -> bool:
    one, other = wanted.text, given.text
    return (
        one == other
        or wanted.typed == given.typed
        or (one, other) in _EQUALS
        or _same_number(wanted, given)
    )


def _takes_no_slip(word: Word) -> bool:
    return word.is_number or word.text in GRAMMAR


def _as_a_plural(wanted: Word, given: str) -> Likeness:
    one, many = sorted((wanted.text, given), key=len)
    if not _is_plural(one, many):
        return Likeness.NONE
    # Williams is not William.
    are_names = wanted.capital and is_name(one) and is_name(many) and not is_ordinary(one)
    return Likeness.ROUGH if are_names else Likeness.SAME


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
    return Likeness.OTHER_WORD if found and _may_be_another(wanted, given, edits) else found


def _as_another_word(wanted: str, given: str, edits: int) -> Likeness:
    if any(wanted in names and given in names for names in NICKNAMES):
        return Likeness.TYPO
    if _sound(wanted) == _sound(given) and not is_ordinary(given):
        return Likeness.ROUGH
    size = max(len(wanted), len(given))
    return Likeness.OTHER_WORD if edits <= 1 + (size >= 7) else Likeness.NONE


def _as_a_slip(wanted: str, given: str, edits: int) -> Likeness:
    size = max(len(wanted), len(given))
    if _sound(wanted) == _sound(given) or _is_plain_slip(wanted, given, edits):
        return Likeness.TYPO
    is_near = edits == 1 or OSA.distance(_sound(wanted), _sound(given)) <= size // 3
    return (
        Likeness.ROUGH if is_near or (size >= 5 and sound_alike(wanted, given)) else Likeness.NONE
    )


def _is_plain_slip(wanted: str, given: str, edits: int) -> bool:
    """Two changes that alter the consonants may make a term that the dictionary lacks."""
    size = max(len(wanted), len(given))
    if edits == 1:
        return size >= 5 or sorted(wanted) == sorted(given)
    return edits == 2 and size >= 7 and sound_alike(wanted, given)


def _may_be_another(wanted: str, given: str, edits: int) -> bool:
    """Whether a typo is as near to a wrong answer as to the right one, like "Austrlia"."""
    if _sound(wanted) == _sound(given):
        return False
    if any(OSA.distance(rival, given) <= edits for rival in rivals_of(wanted)):
        return True
    return _contrast(wanted, given) or (edits > 1 and any(map(is_real, _slips(given))))


def _contrast(wanted: str, given: str) -> bool:
    """Whether they differ by opposite affixes, as endocytosis and exocytosis do."""
    return any(
        given in (other + wanted.removeprefix(one), wanted.removesuffix(one) + other)
        for one, other in _CONTRASTS
        if one in wanted
    )


def _slips(word: str) -> set[str]:
    """Every string with one letter added, removed or changed."""
    cuts = [(word[:at], word[at + gap :]) for at in range(len(word) + 1) for gap in (0, 1)]
    return {head + letter + tail for head, tail in cuts for letter in ("", *ascii_lowercase)}


def sound_alike(one: str, other: str) -> bool:
    """Whether they sound the same, ignoring vowels."""
    return _consonants(_sound(one)) == _consonants(_sound(other))


def _sound(word: str) -> str:
    return _rewritten(word, _SOUNDS)


def _rewritten(word: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rules:
        word = re.sub(pattern, replacement, word)
    return word


def _consonants(word: str) -> str:
    return re.sub("[aeiou]+", "a", word).rstrip("a")


def same_root(one: str, other: str) -> bool:
    """Whether they share a stem, as "Egypt" and "Egyptian" or "swim" and "swimming" do."""
    shared, shorter = Prefix.similarity(one, other), min(len(one), len(other))
    return one.isalpha() and (shared >= max(5, shorter - 3) or shared == shorter >= 4)
