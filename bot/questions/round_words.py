"""Which round a host means by "R1", "Q" or "Round 2 Poker Run"."""

import re
from collections.abc import Sequence
from functools import cache

from anyascii import anyascii

from rules.engine.questions import Round

ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")
"""As a spreadsheet may add to a whole number."""
_SPELLINGS = {
    "": "the, round, rnd, rd, r, question, questions, st, nd, th",
    "1": "one, first, i",
    "2": "two, second, ii",
    "3": "three, third, iii",
    "qualifier": "q, qual, quali, qualify, qualifying, qualification, qualifiers",
    "tiebreaker": "tb, tiebreak, tiebreakers",
    "break": "breakers",
    "pokerrun": "run",
    "final": "finals",
    "up": "ups",
    "tossup": "tossups",
}
_WORDS = {spelling: word for word, all_ in _SPELLINGS.items() for spelling in all_.split(", ")}


def rounds_named(words: str, rounds: Sequence[Round]) -> list[Round]:
    """Those that the words fit, by name, by part or by both. No words fit them all."""
    wanted = _key(ZERO_DECIMALS.sub("", words))
    return [each for each in rounds if not words or (wanted and wanted in _keys(each))]


@cache
def _keys(round: Round) -> set[str]:
    titles = [*round.also, *(f"{round.name} {title}" for title in round.also)]
    names = (round.name, *titles)
    spellings = (each for n in names for each in (n, f"{n} {round.part}", f"{round.part} {n}"))
    return set(map(_key, (round.part, *spellings)))


def _key(words: str) -> str:
    tokens = re.findall(r"[a-z]+|\d+", anyascii(words).lower())
    key = "".join(_WORDS.get(token, token.lstrip("0") or token) for token in tokens)
    return key.replace("tiebreaker", "tiebreak").replace("pokerpoker", "poker")


def round_names(rounds: Sequence[Round]) -> list[str]:
    return list(dict.fromkeys(each.name for each in rounds))
