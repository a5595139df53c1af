"""What a question asks for, and which words it has already given away."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from bot.judge.same_kind import peers
from bot.judge.spelling import Likeness, likeness
from bot.judge.word_lists import GOES_WITHOUT_SAYING, GRAMMAR, GROUPS, NEGATIONS, PEOPLE, WORKS
from bot.judge.words import Word, split_words
from rules.engine.questions import Question

_SPELLING = re.compile(
    r"(^|[.:;,?] )(please |can you |correctly )?spell\b|\b(you|to) spell\b"
    r"|\b(correct|the|american|british) spelling\b|\bhow (is|are)\b.{0,60}\bspel(t|led)\b"
)
_WHOLE_NAME = re.compile(
    r"\b(full|first|given|christian|middle|both|complete) names?\b|\bforename|\bfirst and last\b"
    r"|\b(surname|last name)s? (alone |only )?(is not|isn't|won't|will not)"
)
_ORDER = re.compile(r"\bin (\w+ )?order\b|\bfrom (left|top|first)\b")
_EXPLANATION = re.compile(
    r"^why\b|^how (did|do|does)\b|\bwhat happen|\b(mean|means|meant|meaning|used for)\b"
)
_WORDPLAY = re.compile(
    r"_{2}|\b(anagram|rhym|palindrom|homophone|blank|symbol|formula|abbreviat|acronym)"
    r"|\b(stands?|short) for\b|\b(\w+-letter|same|which|what) word\b"
    r"|\b(begin|start|end)(s|n?ing)? (with|in) (the letter|an? )?\W?\w\b|^[^?]*;[^?]*$"
    r"|\b(complete|finish) (the|this)\b|\bname the word\b"
)
_NAMING = re.compile(
    r"\b((nick|re|sur)?named?|names|called|known (as|by)|term|word"
    r"|formerly|originally|born|latin|translat\w+)\b"
)
_BEFORE_THE_SOUGHT = ("which", "what", "many", "this")
_ASKING = ("who", "whom", "whose", "which", "what", "name", "this")
_PERSONAL = {"who", "whom", "whose", "he", "she", "his", "her"}


@dataclass(frozen=True)
class AskedFor:
    question: Question
    words: Sequence[Word]
    spelling: bool
    whole_name: bool
    in_order: bool
    naming: bool
    """Whether it asks what something is called, so that another name for it may not do."""
    wordplay: bool
    numerals: bool
    """False if Roman numerals are the point of the question, so that XL is not 40."""

    @classmethod
    def of(cls, question: Question) -> "AskedFor":
        text = question.text.lower()
        terms = f"{question.instructions.lower()}. {text}"
        return cls(
            question,
            split_words(question.text),
            spelling=bool(_SPELLING.search(terms)),
            whole_name=bool(_WHOLE_NAME.search(terms)),
            in_order=bool(_ORDER.search(text)),
            naming=bool(_NAMING.search(text.removeprefix("name "))),
            wordplay=any(map(_WORDPLAY.search, (text, question.instructions.lower()))),
            numerals="roman numeral" not in terms,
        )

    @property
    def accepted(self) -> tuple[str, ...]:
        return self.question.answer, *self.question.also

    @property
    def exact(self) -> bool:
        return self.spelling or self.question.judging == "exact"

    @property
    def negative(self) -> bool:
        return any(word.text in NEGATIONS for word in self.words)

    @cached_property
    def who(self) -> bool:
        """As in "Who wrote...?" and "Which Irish poet...?", but not "What did the man who...?"."""
        start = next((at for at, word in enumerate(self.words) if word.text in _ASKING), 0)
        opening = [word.text for word in self.words[start : start + 6]]
        is_personal = not (_PERSONAL.isdisjoint(opening[:1]) and PEOPLE.isdisjoint(opening))
        return is_personal or self.question.judging == "person"

    @property
    def wants_a_title(self) -> bool:
        return any(word.text in WORKS for word in (*self.sought, *self.words[:1])) and not self.who

    @property
    def wants_a_group(self) -> bool:
        return any(word.text in GROUPS for word in self.sought)

    @cached_property
    def sought(self) -> list[Word]:
        """The words for the kind of thing asked: "teeth" in "Which teeth come through last?"."""
        starts = (at + 1 for at, word in enumerate(self.words) if word.text in _BEFORE_THE_SOUGHT)
        runs = (self.words[start : start + 3] for start in starts)
        return [word for run in runs for word in takewhile(lambda w: w.text not in GRAMMAR, run)]

    @cached_property
    def offered(self) -> set[str]:
        """The words of the choices in "Which is larger, Mars or Venus?"."""
        choices: list[Word] = []
        for at, word in enumerate(self.words):
            if word.text == "or":
                for side in (self.words[:at][::-1], self.words[at + 1 :]):
                    choices += [*side[:1], *takewhile(self._is_choice, side[1:])]
        return {word.text for word in choices} - GRAMMAR

    def _is_choice(self, word: Word) -> bool:
        return word.capital or sum(other.clause == word.clause for other in self.words) == 1

    @cached_property
    def wants_an_explanation(self) -> bool:
        """Whether the answer is a description, which a player will put in their own words."""
        if self.who:
            return False
        answer = split_words(self.question.answer)
        everyday = [w for w in answer if w.text.isalpha() and not (w.capital or w.text in GRAMMAR)]
        is_phrase = len(answer) > 2 and len(everyday) > 1 and not peers(answer)
        return is_phrase or bool(_EXPLANATION.search(self.question.text.lower()))

    def offers(self, words: Sequence[Word]) -> bool:
        return any(word.text in self.offered for word in words)

    def seeks(self, word: Word) -> bool:
        return any(likeness(own, word) == Likeness.SAME for own in self.sought)

    def echoes(self, word: Word) -> bool:
        return any(
            likeness(own, word) == Likeness.SAME
            for own in self.words
            if own.text[0] == word.text[0] or len(word.text) < 3
        )

    def is_informative(self, word: Word) -> bool:
        """Whether the word says anything that the question did not."""
        return word.text not in GOES_WITHOUT_SAYING and not self.echoes(word)
