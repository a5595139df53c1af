"""Quiz questions, and how a script asks the bank for some."""

import hashlib
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_uppercase
from typing import Literal

Kind = Literal["number", "text", "choice", "true_false", "clues", "word"]
"""A "word" has a letter blanked, as in "PLAN?T", and that letter for its answer."""
THEMED: tuple[Kind, ...] = ("text", "true_false")
"""Kinds that are drawn a theme, or category, at a time."""
TRUE_OR_FALSE = ("True", "False")
Judging = Literal["normal", "person", "exact"]


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str
    answer: str
    """For a number, plain digits. For a choice, the right option's words."""
    options: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    """Other accepted answers."""
    wrong: tuple[str, ...] = ()
    """Answers known to be wrong, however close they look."""
    judging: Judging = "normal"
    """With "person" a surname is enough; "exact" wants the very words."""
    theme: str = ""
    instructions: str = ""
    chained: bool = False
    """Its text gives away the previous question's answer, so it travels in a mail of its own."""
    clues: tuple[str, ...] = ()
    """Hardest first. The text then says what kind of thing they point to."""
    bank_theme: str | None = None
    """Its own theme, if it stands in for a question of another."""
    comment: str = ""
    """The host's words, shown with the answer."""
    credit: str = ""
    """Its source and licence, shown wherever it is published."""

    @property
    def id(self) -> str:
        """Names the question without giving its answer away.

        The bank, precedents and open steps store it, so how it is worked out must never change.
        """
        theme = self.theme if self.bank_theme is None else self.bank_theme
        words = "\n".join((self.kind, theme, self.text, *sorted(self.options), *self.clues))
        return hashlib.sha256(words.casefold().encode()).hexdigest()[:16]

    def under(self, theme: str) -> "Question":
        """A question from the bank, to be asked under this theme. It keeps its id."""
        return self if theme == self.theme else replace(self, theme=theme, bank_theme=self.theme)

    def distance(self, guess: int | float) -> Fraction:
        """Exactly how far a guess is from a number's answer."""
        return abs(Fraction(str(guess)) - Fraction(self.answer))

    @property
    def letter(self) -> str:
        """The right option's letter."""
        return ascii_uppercase[self.options.index(self.answer)]


@dataclass(frozen=True)
class Need:
    """A script's request for questions. Those of a themed kind all come from one theme."""

    kind: Kind
    count: int = 1
    theme: str | None = None
    """None lets the bank choose. It never chooses a chained theme."""
    avoid: tuple[str, ...] = ()
    """Themes that the bank chooses only if it has no other."""
    expect: int = 0
    """How many the script expects to use in all, so that the bank picks a theme that lasts."""
    round: str = ""
    """The name of one of the show's `rounds`, in any letter case. Its plan then comes first."""


@dataclass(frozen=True)
class Round:
    """A part of a show that hosts can plan. One that asks two kinds is listed once for each."""

    name: str
    """As hosts write it, such as "Round 1"."""
    kind: Kind
    count: int = 0
    """How many it draws, however the play goes."""
    spares: int = 0
    """How many more a preview shows, for when it runs long."""
    part: str = ""
    """What this kind is called within the round, such as "Poker Run"."""
    category: int = 0
    """If it draws several themes, how many questions of each."""
    chains: bool = False
    """It asks one question at a time if they are chained, and so may have such a theme."""
    also: tuple[str, ...] = ()
    """Other names that hosts know it by, such as "Final"."""


QUALIFIER = Round("Qualifier", "number", 1)
