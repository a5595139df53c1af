"""Knows which of the seat's questions a quoted line belongs to."""

import re

from bot.reading.body.lines import words_in
from rules.engine.asks import Asks, Guess, Quiz, numbered

_NUMBERED = re.compile(r"\W{0,3}(?:q(?:uestion)? ?)?(\d{1,2})[.):]\s", re.I)
_LETTERED = re.compile(r"\W{0,3}[A-Za-z][.)]\s")


class Questions:
    def __init__(self, asks: Asks) -> None:
        quizzes = [a if isinstance(a, Quiz) else Quiz(a.text) for a in numbered(asks).values()]
        guesses = [ask.text for ask in asks.values() if isinstance(ask, Guess)]
        self.count = len(quizzes)
        self._texts = [_spaced(text) for text in [ask.text for ask in quizzes] or guesses]
        self._options = [_spaced(_listed(ask)) for ask in quizzes] or [""] * len(guesses)
        self._bare_options = [{_spaced(option) for option in ask.options} for ask in quizzes]
        posed = [f"{n}. {ask.text}\n{_listed(ask)}" for n, ask in enumerate(quizzes, 1)]
        self.as_sent = "\n".join(posed or guesses)
        """All that is known of our mail when the mail itself is not."""

    def number_at(self, line: str, above: int | None) -> int | None:
        """The question that this line poses or goes on with, given that of the line above."""
        if not self._texts:
            return None
        label = _NUMBERED.match(line)
        given = int(label[1]) if label else None
        text = _spaced(line[label.end() :] if label else line)
        fitting = [n for n, posed in enumerate(self._texts, 1) if _fits(text, posed, n == given)]
        if given in fitting:
            return given
        if above and self._goes_on(line, above):
            return above
        if len(fitting) == 1:
            return fitting[0]
        reworded = given and 0 < given <= self.count and line.endswith("?")
        return given if reworded else None

    def _goes_on(self, line: str, number: int) -> bool:
        text = _spaced(line)
        whole = self._texts[number - 1].rstrip() + self._options[number - 1]
        options = self._bare_options[number - 1] if self.count else set()
        return text in whole or text in options or bool(options and _LETTERED.match(line))


def _fits(text: str, posed: str, same_number: bool) -> bool:
    """Whether the line is a fair part of the question, or ends with the whole of it."""
    if not posed.strip() or not text.strip():
        return False
    return text.endswith(posed) or (text in posed and text.count(" ") > (2 if same_number else 3))


def _listed(ask: Quiz) -> str:
    return "\n".join(f"{a}) {option}" for a, option in ask.lettered.items())


def _spaced(text: str) -> str:
    return f" {' '.join(words_in(text))} "
