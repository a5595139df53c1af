"""What the reader makes of a reply."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Problem:
    """Why a reply, or a part of it, was not taken. templates/parts/problems.j2 words it."""

    fault: Literal["unreadable", "ambiguous", "illegal"]
    reason: str
    ask: str | None = None
    """The name of the ask at fault, if it is just one."""
    details: dict[str, Any] = field(default_factory=dict)


NO_MOVE = Problem("unreadable", "no_move")


@dataclass(frozen=True)
class Reading:
    moves: dict[str, Any] = field(default_factory=dict)
    """The sound parts of this reply, by ask. Each is legal once merged with what was held."""
    problems: tuple[Problem, ...] = ()
    """With no move and nothing to refuse, just NO_MOVE."""
    proposed: frozenset[str] = frozenset()
    """The asks whose moves are only likely. The others are sure."""
    remark: bool = False
    """It has words that are neither a move nor a courtesy, and that a person should read."""
    assent: bool | None = None
    """It is just a yes or a no."""
    opens_with_yes: bool = False
    """It confirms what was proposed, and goes on with these moves."""

    @property
    def is_about_a_move(self) -> bool:
        """It has a move, or an attempt at one that we can see."""
        return bool(self.moves) or any(problem != NO_MOVE for problem in self.problems)

    @property
    def has_no_move(self) -> bool:
        """Nor an attempt at one, nor a yes or no."""
        return not self.is_about_a_move and self.assent is None
