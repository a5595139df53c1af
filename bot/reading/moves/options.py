"""Where the tokens name one of an ask's options."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from bot.reading.dictionary import is_real
from bot.reading.moves.numbers import small
from bot.reading.moves.patterns import Scan, is_common, source
from bot.reading.moves.tokens import END, LABEL, LINE, Lexeme, tokenize

_UNSPOKEN = {",", ".", "-", "/", ":", "(", ")", '"', "$", "and", "the", "a", "an", "my", "to"}
_SAME = {"keep": "bank", "both": "2"}
_SHORTEST_MISTYPED = 5


def stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word


def _term(tokens: Sequence[Lexeme], at: int) -> tuple[int, str]:
    """A word or number in the form in which it is compared, and where it ends."""
    end, number = next(small(tokens, at), (at + 1, None))
    word = tokens[at].key
    return end, _SAME.get(word, word) if number is None else str(number)


@lru_cache(maxsize=1024)
def _terms(option: str) -> tuple[str, ...]:
    tokens, at, terms = tokenize(option), 0, []
    while tokens[at].key != END:
        at, term = _term(tokens, at)
        terms.append(term)
    return tuple(term for term in terms if term not in _UNSPOKEN) or tuple(terms)


class Options:
    def __init__(self, options: Sequence[str], tokens: Sequence[Lexeme]) -> None:
        self._options, self._tokens = options, tokens
        self._synonyms = Scan("synonyms", tokens)
        self._terms = [_terms(option) for option in options]
        self._words = {term for terms in self._terms for term in terms}
        self._stems = set(map(stem, self._words))
        named = ((option, f"for_{option.lower()}") for option in options)
        self._rules = {option: name for option, name in named if source("synonyms", name)}

    def named(self, at: int) -> Iterator[tuple[int, str]]:
        """Reads an option by all its words, by words that only it has, or else by a synonym."""
        is_known = stem(_term(self._tokens, at)[1]) in self._stems
        exact = list(self._in_own_words(at, whole=True)) if is_known else []
        longest = max((end for end, _ in exact), default=at)
        yield from exact
        partly = self._in_own_words(at, whole=False) if is_known else ()
        yield from (found for found in (*partly, *self._by_synonym(at)) if found[0] > longest)

    def mistyped(self, at: int) -> Iterator[tuple[int, str]]:
        """Reads a non-word that is one typo away from a word of just one option."""
        typed = self._tokens[at].key
        if self._tokens[at].kind == "word" and len(typed) >= _SHORTEST_MISTYPED - 1:
            near = [
                option
                for option, terms in zip(self._options, self._terms, strict=True)
                if any(_is_a_slip(typed, term) for term in terms)
            ]
            if len(near) == 1 and not is_real(typed):
                yield at + 1, near[0]

    def _in_own_words(self, at: int, whole: bool) -> Iterator[tuple[int, str]]:
        for option, terms in zip(self._options, self._terms, strict=True):
            for first in range(1 if whole else len(terms)):
                for end, last in self._along(terms, first, at):
                    part = terms[first:last]
                    if (part == terms) if whole else self._tells_apart(part, terms):
                        yield end, option

    def _along(self, terms: Sequence[str], first: int, at: int) -> Iterator[tuple[int, int]]:
        """How far the tokens go on as these terms do, in tokens and in terms."""
        tokens = self._tokens
        for last in range(first, len(terms)):
            while last > first and tokens[at].key in _UNSPOKEN and tokens[at].key != terms[last]:
                at += 1
            end, term = _term(tokens, at)
            if not self._is_same(term, terms[last]) or term in (END, LINE, LABEL):
                return
            at = end
            yield end, last + 1

    def _is_same(self, typed: str, term: str) -> bool:
        """Compares words, ignoring a plural unless that tells two options apart."""
        return typed == term or (stem(typed) == stem(term) and typed not in self._words)

    def _tells_apart(self, part: Sequence[str], terms: Sequence[str]) -> bool:
        rivals = [set(other) for other in self._terms if other is not terms]
        telling = any(len(term) > 2 and term.isalpha() and not is_common(term) for term in part)
        return telling and not any(rival >= set(part) for rival in rivals)

    def _by_synonym(self, at: int) -> Iterator[tuple[int, str]]:
        for option, name in self._rules.items():
            yield from ((end, option) for end in self._synonyms.ends(name, at))


def _is_a_slip(typed: str, term: str) -> bool:
    return len(term) >= _SHORTEST_MISTYPED and OSA.distance(typed, term, score_cutoff=1) == 1
