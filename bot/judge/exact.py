"""Rules on a lyric, title, phrase or spelling, which takes exactly the right words."""

from collections.abc import Sequence

from bot.judge import ruling
from bot.judge.answer_key import answer_key
from bot.judge.asked import AskedFor
from bot.judge.ruling import Ruling
from bot.judge.spelling import Likeness, likeness
from bot.judge.word_lists import ALTERNATIVES, ARTICLES, GRAMMAR, NEGATIONS
from bot.judge.words import Word, run_together, split_words
from bot.reading.dictionary import is_real

_FRAME = {"is", "was", "but", "title", "called", "word", "spelled", "spelt"}


def rule_exactly(asked: AskedFor, answer: str, given: str) -> Ruling:
    wanted, said = (split_words(text, articles=True, numerals=False) for text in (answer, given))
    key = answer_key(answer)
    rulings = [ruling.NOT_EXACT]
    for start in range(len(said)):
        # Spelled out, each letter of the answer is a word.
        for end in range(start + 1, min(start + len(key), len(said)) + 1):
            if found := _on_words(asked, key, wanted, said[start:end]):
                frame = _on_frame(asked, said, start, end)
                rulings.append(ruling.worst(frame, found))
    return ruling.best(*rulings)


def _on_words(
    asked: AskedFor, key: str, wanted: Sequence[Word], run: Sequence[Word]
) -> Ruling | None:
    # The "it" of "I think it is Carrie" is no title.
    if len(run) == 1 and run[0].hedge and run[0].text in GRAMMAR:
        return None
    if run_together(run) == key:
        return ruling.SAME_WORDS
    return None if asked.spelling or len(run) != len(wanted) else _word_by_word(wanted, run)


def _word_by_word(wanted: Sequence[Word], run: Sequence[Word]) -> Ruling | None:
    """Allows one typo that makes no other word, but not in a one-word answer."""
    match [pair for pair in zip(wanted, run, strict=True) if not _same(*pair)]:
        case []:
            return ruling.SAME_WORDS
        case [(one, other)] if len(wanted) > 1 and not (is_real(other.text) or other.is_number):
            return ruling.LIKELY_TYPO if likeness(one, other) >= Likeness.TYPO else None
    return None


def _same(one: Word, other: Word) -> bool:
    """Whether two words sound the same: "12" and "twelve", or "believing" and "believin'"."""
    short, long = sorted((one.typed, other.typed), key=len)
    drops_a_g = len(short) > 4 and short.endswith("in") and long == short + "g"
    return short == long or drops_a_g or (one.is_number and one.text == other.text)


def _on_frame(asked: AskedFor, said: Sequence[Word], start: int, end: int) -> Ruling:
    """Rules on the words round the answer."""
    before, after = ([w for w in side if not w.hedge] for side in (said[:start], said[end:]))
    if any(word.text in NEGATIONS or word.negating for word in before + after):
        return ruling.NEGATION
    if any(word.text in ALTERNATIVES for word in before + after):
        return ruling.SEVERAL
    return _on_edges(said, start, end) or _on_asides(asked, before, after)


def _on_edges(said: Sequence[Word], start: int, end: int) -> Ruling | None:
    """Rules on a word joined to either end of the answer, which makes it another title."""
    if _runs_on(said, start - 1, start) and said[start - 1].text not in _FRAME:
        return ruling.NOT_EXACT
    if _runs_on(said, end, end - 1):
        return ruling.EXTRA_WORDS if said[end].text in ("by", "from", "is") else ruling.NOT_EXACT
    return None


def _runs_on(said: Sequence[Word], at: int, edge: int) -> bool:
    return 0 <= at < len(said) and said[at].clause == said[edge].clause and not said[at].hedge


def _on_asides(asked: AskedFor, before: Sequence[Word], after: Sequence[Word]) -> Ruling:
    if {word.text for word in filter(asked.is_informative, before)} - _FRAME - ARTICLES:
        return ruling.MAYBE_SEVERAL
    if not all(word.bracketed or word.is_number for word in after):
        return ruling.MAYBE_SEVERAL
    return ruling.EXTRA_WORDS if after else ruling.IN_A_SENTENCE
