"""Splits an answer into plain words, each with its clause, capital and brackets noted."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.judge.answer_key import plain
from bot.judge.numerals import LONGEST_NUMBER, leading_number, number_typo_fixed, roman
from bot.judge.thesaurus import Senses, senses_of
from bot.judge.word_lists import ARTICLES, GRAMMAR, HEDGES, NEGATING, TITLES

_TIDYING = (
    (re.compile(r"(?<=\d)[, ](?=\d{3}\b)"), ""),  # 1,000
    (re.compile(r"(?<=\d)(st|nd|rd|th)\b", re.I), ""),  # 8th
    (re.compile(r"\b(dollars|pounds|euros) +(\d[\d.]*(?: [mb]illion)?)"), r"\2 \1"),  # $5
    (re.compile(r"\bF\.C\b\.?", re.I), "FC"),
    (re.compile(r"\bper cent\b", re.I), "percent"),
    (re.compile(r"(?<!\d)/|/(?!\d)"), " or "),
    (re.compile(r"\s-+\s|--|\n"), ","),
    (re.compile(r"[:;]-?[()DP](?!\w)"), " "),  # a smiley
)
_TOKEN = re.compile(r"\d+0'?s\b|\d+(?:[./]\d+)*|[a-z]+(?:'[a-z]+)*|[,;:.!?()\[\]]", re.I)
_SHORTENED = TITLES | {"mt", "ft", "vs"}
_AFTER_THE_LETTER_A = ("or", "and", "is", "major", "minor", "flat", "sharp", "plus", "minus")
_LONGEST_PHRASE = 6


@dataclass(frozen=True)
class Word:
    text: str
    """Lower case, less any "'s". A number is in digits."""
    typed: str
    """Its letters as they were typed, in lower case."""
    clause: int
    """The number of its clause. Punctuation starts a new one."""
    capital: bool = False
    bracketed: bool = False
    hedge: bool = False
    negating: bool = False
    definite: bool = False
    """Whether it came after "the"."""
    numeral: str | None = None
    """Its digits, if it could be a Roman numeral."""

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()

    @property
    def is_letter(self) -> bool:
        return len(self.text) == 1 and not self.is_number


def split_words(text: str, articles: bool = False, numerals: bool = True) -> list[Word]:
    """Drops articles, unless `articles`. Without `numerals`, Roman numerals stay letters."""
    words = list(_with_numbers(_with_phrases(list(_scan(text)))))
    if numerals:
        words = [_as_numeral(words, at) for at in range(len(words))]
    if articles:
        return words
    return [word for at, word in enumerate(words) if not _is_article(words, at)]


def run_together(words: Sequence[Word]) -> str:
    return "".join(word.typed for word in words)


def senses(words: Sequence[Word]) -> Senses:
    return senses_of(run_together(words))


def meant(answer: Sequence[Word]) -> Senses:
    """The senses of an accepted answer, ignoring anything in brackets."""
    return senses([word for word in answer if not word.bracketed])


def _scan(text: str) -> Iterator[Word]:
    clause, bracketed, last = 0, False, ""
    for token in _TOKEN.findall(_tidied(text)):
        if token[0].isalnum():
            definite, last = last == "the", token.lower().replace("'", "")
            yield Word(_stem(token), last, clause, token[0].isupper(), bracketed, definite=definite)
        elif token != "." or not _is_shortened(last):
            clause += 1
            bracketed = token in "([" or (bracketed and token not in ")]")


def _tidied(text: str) -> str:
    text = plain(text)
    for pattern, tidied in _TIDYING:
        text = pattern.sub(tidied, text)
    return text


def _stem(token: str) -> str:
    whole = token.lower().replace("'", "")
    is_whole = whole in GRAMMAR or token[0].isdigit()
    return whole if is_whole else token.lower().removesuffix("'s").replace("'", "")


def _is_shortened(word: str) -> bool:
    return word in _SHORTENED or (len(word) == 1 and word.isalpha())


def _with_phrases(words: list[Word]) -> list[Word]:
    hedges, negating = _within(words, HEDGES), _within(words, NEGATING)
    return [replace(w, hedge=at in hedges, negating=at in negating) for at, w in enumerate(words)]


def _within(words: Sequence[Word], phrases: Collection[tuple[str, ...]]) -> set[int]:
    """The places of the words that are part of any of these phrases."""
    typed = tuple(word.typed for word in words)
    return {
        at
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1)
        if typed[start:end] in phrases
        for at in range(start, end)
    }


def _with_numbers(words: Sequence[Word]) -> Iterator[Word]:
    at = 0
    while at < len(words):
        first = words[at]
        run = [word for word in words[at : at + LONGEST_NUMBER] if _may_continue(first, word)]
        digits, used = leading_number([number_typo_fixed(word.text) for word in run])
        yield replace(first, text=digits, typed=run_together(run[:used])) if used else first
        at += used or 1


def _may_continue(first: Word, word: Word) -> bool:
    """A comma parts two numbers, except in one as long as "one thousand, nine hundred"."""
    return word.clause == first.clause or first.text == "one"


def _as_numeral(words: Sequence[Word], at: int) -> Word:
    """Turns I, V and X numerals into digits. "mix" and "DC" only note their value."""
    word = words[at]
    before = words[at - 1] if at > 0 and words[at - 1].clause == word.clause else None
    digits = roman(word.text)
    # After a number, "C" and "m" are units.
    if not digits or word.hedge or (before and before.is_number):
        return word
    follows_a_name = before and not before.hedge and before.text not in GRAMMAR
    if set(word.text) <= set("ivx") and (len(word.text) > 1 or follows_a_name):
        return replace(word, text=digits)
    return replace(word, numeral=digits)


def _is_article(words: Sequence[Word], at: int) -> bool:
    """Whether it is an article, unlike the A of "vitamin A", "A minor" or "A. A. Milne"."""
    word = words[at]
    if word.text not in ARTICLES or at + 1 == len(words) or words[at + 1].clause != word.clause:
        return False
    following = words[at + 1]
    is_letter = following.text in _AFTER_THE_LETTER_A or (
        word.capital and len(following.typed) == 1
    )
    return word.text != "a" or not (is_letter or following.hedge)
