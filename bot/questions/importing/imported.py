"""The result of reading a file: its questions, its bad rows, and notes for the host."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.questions.faults import MOST_QUESTIONS
from bot.sheets.faults import BadFile, BadRow, Fault
from bot.sheets.grid import Place
from rules.engine.codec import Json
from rules.engine.questions import Question

_NOTES_COMPARED = 50
Track = Callable[[Sequence[Any]], Iterable[Any]]
"""Wraps a reader's rows, to show progress."""


@dataclass
class Imported:
    name: str
    track: Track = iter
    questions: list[tuple[Place, Question]] = field(default_factory=list)
    bad: list[tuple[Place, Json]] = field(default_factory=list)
    notes: list[Json] = field(default_factory=list)

    def note(self, reason: str, **details: object) -> None:
        """Adds a note on how the file was read, unless it repeats a recent one."""
        if (facts := Fault(reason, **details).facts) not in self.notes[-_NOTES_COMPARED:]:
            self.notes.append(facts)

    def take(self, place: Place, build: Callable[..., Question], *source: object) -> None:
        if len(self.questions) + len(self.bad) >= MOST_QUESTIONS:
            raise BadFile("too_many_questions", limit=MOST_QUESTIONS)
        try:
            self.questions.append((place, build(*source)))
        except BadRow as fault:
            self.bad.append((place, fault.facts))

    def samples(self) -> list[tuple[Place, Question]]:
        """The first, middle and last questions, for the host to check the import by."""
        count = len(self.questions)
        return [self.questions[at] for at in sorted({0, count // 2, count - 1}) if count]
