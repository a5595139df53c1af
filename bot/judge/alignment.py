"""Pairs the words of an accepted answer with the words that were given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from bot.judge.spelling import Likeness, likeness
from bot.judge.word_lists import GRAMMAR
from bot.judge.words import Word, run_together
from bot.reading.dictionary import is_real

_LONGEST_RUN = 5


@dataclass(frozen=True)
class Pair:
    wanted: int
    given: int
    likeness: Likeness


@dataclass(frozen=True)
class Alignment:
    wanted: Sequence[Word]
    given: Sequence[Word]
    pairs: Sequence[Pair]
    """In the order of the wanted words."""

    @property
    def found(self) -> list[Word]:
        return [self.wanted[pair.wanted] for pair in self.pairs]

    @property
    def missing(self) -> list[Word]:
        paired = {pair.wanted for pair in self.pairs}
        return [word for at, word in enumerate(self.wanted) if at not in paired]

    @property
    def places(self) -> list[int]:
        """The indexes of the given words that are paired."""
        return [pair.given for pair in self.pairs]

    @property
    def spare(self) -> dict[int, Word]:
        """The unpaired given words by index, without hedges such as "I think"."""
        paired = set(self.places)
        return {at: w for at, w in enumerate(self.given) if at not in paired and not w.hedge}

    @property
    def unhedged(self) -> list[Word]:
        return [word for word in self.given if not word.hedge]

    @property
    def neighbours(self) -> dict[int, Word]:
        """The spare words that are in one phrase with the answer."""
        return {at: word for at, word in self.spare.items() if self.touches(at)}

    @property
    def clauses(self) -> set[int]:
        return {self.given[at].clause for at in self.places}

    def touches(self, at: int) -> bool:
        """Whether a given word is in one phrase with the answer: "Gulf" in "Gulf of Mexico"."""
        return self.given[at].clause in self.clauses and any(
            abs(at - place) == 1
            or (abs(at - place) == 2 and self.given[(at + place) // 2].text == "of")
            or place < at < max(self.places)
            for place in self.places
        )


def align(wanted: Sequence[Word], given: Sequence[Word]) -> Alignment:
    given = list(_respaced(given, like=wanted))
    wanted = list(_respaced(wanted, like=given))
    pairs: dict[int, Pair] = {}
    # Exact matches pair first. Small words pair last, with those nearest the answer.
    texts = {word.text for word in given}
    turns = [(word.text in GRAMMAR, word.text not in texts) for word in wanted]
    for at in sorted(range(len(wanted)), key=turns.__getitem__):
        if pair := _best_pair(wanted, at, given, [pair.given for pair in pairs.values()]):
            pairs[at] = pair
    return Alignment(
        wanted, given, _valid_pairs([pairs[at] for at in sorted(pairs)], wanted, given)
    )


def _valid_pairs(pairs: list[Pair], wanted: Sequence[Word], given: Sequence[Word]) -> list[Pair]:
    kept = [pair for pair in pairs if not _is_false_typo(pair, wanted, given)]
    in_hedges = all(given[pair.given].hedge for pair in kept)
    return [] if in_hedges and not all(word.hedge for word in given) else kept


def _best_pair(
    wanted: Sequence[Word], at: int, given: Sequence[Word], taken: Sequence[int]
) -> Pair | None:
    def fit(pair: Pair) -> tuple[int, bool, int]:
        distance = min((abs(pair.given - place) for place in taken), default=0)
        return pair.likeness, not given[pair.given].hedge, -distance

    free = (place for place in range(len(given)) if place not in taken)
    pairs = (Pair(at, place, likeness(wanted[at], given[place])) for place in free)
    best = max((pair for pair in pairs if pair.likeness), key=fit, default=None)
    if best and wanted[at].text in GRAMMAR and fit(best)[2] < -2:
        return None
    return best


def _is_false_typo(pair: Pair, wanted: Sequence[Word], given: Sequence[Word]) -> bool:
    """Whether a pair takes for a typo a given word that is itself in the answer."""
    return pair.likeness < Likeness.SAME and any(w.text == given[pair.given].text for w in wanted)


def _respaced(words: Sequence[Word], like: Sequence[Word]) -> Iterator[Word]:
    """Joins "Big Foot" where the other side has "Bigfoot", and "J. K." where it has "JK"."""
    whole = {word.typed for word in like if not word.is_number or word.typed.isalpha()}
    at = 0
    while at < len(words):
        sizes = range(min(_LONGEST_RUN, len(words) - at), 1, -1)
        size = next((n for n in sizes if _joins(words[at : at + n], whole)), 1)
        joined = run_together(words[at : at + size])
        yield replace(words[at], text=joined, typed=joined) if size > 1 else words[at]
        at += size


def _joins(run: Sequence[Word], whole: set[str]) -> bool:
    joined = run_together(run)
    if joined in whole:
        return True
    # With a typo as well, the pieces must be long enough not to be the typo themselves.
    if len(joined) < 7 or any(len(word.typed) < 3 or word.is_number for word in run):
        return False
    return any(OSA.distance(joined, word) == 1 for word in whole) and not is_real(joined)
