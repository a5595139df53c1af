"""The result of reading a file: its questions, its bad rows, and notes for the host."""

from collections.abc import Callable, Container, Iterable, Sequence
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


@dataclass(frozen=True)
class PlanCells:
    """Where a question is to be asked, in the host's words."""

    show: str = ""
    episode: str = ""
    round: str = ""
    in_sheet: bool = False
    """A sheet must give the episode's number, since it may be imported again."""
    inherited: bool = False
    """Its own cells were empty, and these are from a row above."""

    @property
    def words(self) -> tuple[str, str, str]:
        return self.show, self.episode, self.round

    @property
    def is_filled(self) -> bool:
        return bool(self.episode or self.round)


@dataclass
class Imported:
    name: str
    track: Track = iter
    questions: list[tuple[Place, Question]] = field(default_factory=list)
    bad: list[tuple[Place, Json]] = field(default_factory=list)
    plan: dict[Place, PlanCells] = field(default_factory=dict)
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

    def samples(self, left_out: Container[Place] = ()) -> list[tuple[Place, Question]]:
        """The first, middle and last questions, for the host to check the import by."""
        taken = [each for each in self.questions if each[0] not in left_out]
        return [taken[at] for at in sorted({0, len(taken) // 2, len(taken) - 1}) if taken]
