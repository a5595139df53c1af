"""Rules on a lyric, title, phrase or spelling, which takes exactly the right words."""

from collections.abc import Sequence

from bot.reading.dictionary import is_real
from bot.reading.judge import ruling
from bot.reading.judge.asked import Asked
from bot.reading.judge.key import answer_key
from bot.reading.judge.ruling import Ruling
from bot.reading.judge.spelling import Likeness, likeness
from bot.reading.judge.tables import ALTERNATIVES, ARTICLES, GRAMMAR, NEGATIONS
from bot.reading.judge.words import Word, cut

_FRAME = {"is", "was", "but", "title", "called", "word", "spelled", "spelt"}


def rule_exactly(asked: Asked, answer: str, given: str) -> Ruling:
    wanted, said = (cut(text, articles=True, numerals=False) for text in (answer, given))
    key = answer_key(answer)
    rulings = [ruling.NOT_EXACT]
    for start in range(len(said)):
        # Spelled out, each letter of the answer is a word.
        for end in range(start + 1, min(start + len(key), len(said)) + 1):
            if found := _on_words(asked, key, wanted, said[start:end]):
                frame = _on_frame(asked, said, start, end)
                rulings.append(min(frame, found, key=lambda ruled: ruled.merit))
    return max(rulings, key=lambda ruled: ruled.merit)


def _on_words(asked: Asked, key: str, wanted: Sequence[Word], run: Sequence[Word]) -> Ruling | None:
    # The "it" of "I think it is Carrie" is no title.
    if len(run) == 1 and run[0].hedge and run[0].text in GRAMMAR:
        return None
    if "".join(word.typed for word in run) == key:
        return ruling.SAME_WORDS
    if asked.spelling or len(run) != len(wanted):
        return None
    pairs = zip(wanted, run, strict=True)
    unlike = [(one, other) for one, other in pairs if not _same(one, other)]
    if not unlike:
        return ruling.SAME_WORDS
    # A slip that makes no other word leaves the words right. In a lone word, it may be the test.
    if len(wanted) > 1 and len(unlike) == 1:
        one, other = unlike[0]
        if likeness(one, other) >= Likeness.TYPO and not (is_real(other.text) or other.is_number):
            return ruling.LIKELY_TYPO
    return None


def _same(one: Word, other: Word) -> bool:
    """Said aloud, "12" is "twelve"; sung, "believing" is "believin'"."""
    short, long = sorted((one.typed, other.typed), key=len)
    drops_a_g = len(short) > 4 and short.endswith("in") and long == short + "g"
    return short == long or drops_a_g or (one.is_number and one.text == other.text)


def _on_frame(asked: Asked, said: Sequence[Word], start: int, end: int) -> Ruling:
    """Rules on the words round the answer."""
    before, after = said[:start], said[end:]
    spare = [word for word in (*before, *after) if not word.hedge]
    if any(word.text in NEGATIONS or word.negating for word in spare):
        return ruling.NEGATION
    if any(word.text in ALTERNATIVES for word in spare):
        return ruling.SEVERAL
    if before and before[-1].clause == said[start].clause and not _leads_in(before[-1]):
        return ruling.NOT_EXACT
    if after and after[0].clause == said[end - 1].clause and not after[0].hedge:
        if after[0].text not in ("by", "from", "is"):
            return ruling.NOT_EXACT
        return ruling.EXTRA_WORDS
    if all(
        word.text in _FRAME | ARTICLES or not asked.is_news(word)
        for word in before
        if not word.hedge
    ):
        if all(word.hedge for word in after):
            return ruling.IN_A_SENTENCE
        if all(word.hedge or word.bracketed or word.is_number for word in after):
            return ruling.EXTRA_WORDS
    return ruling.MAYBE_SEVERAL


def _leads_in(word: Word) -> bool:
    return word.hedge or word.text in _FRAME
