"""A script's view of its episode."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from rules.engine.chance import Chance
from rules.engine.early import EarlyMoves
from rules.engine.events import Event, Seat, Told
from rules.engine.league import Career
from rules.engine.log import Start


class Table:
    def __init__(self, chance: Chance, start: Start, entries: Mapping[Seat, float]) -> None:
        self.chance = chance
        self.entries = entries
        """The guess or bid that won each seat, where one did."""
        self.careers: dict[Seat, Career] = dict(enumerate(start.careers, 1))
        self.seats: tuple[Seat, ...] = tuple(self.careers)
        self.revision = start.revision
        self.jackpot = start.jackpot
        self.carried = start.carried
        self.theme = start.theme
        self.paper = start.paper
        self.express = start.pace == "express"
        self.exhibition = start.exhibition
        """If so, tell of no title, wait or change of jackpot: none will reach the league."""
        self.early = EarlyMoves()
        self.out: set[Seat] = set()
        """Add a seat once the game has no more for it. It is then not handed to an alternate."""
        self.told: list[Told] = []
        self.board: Callable[[], Iterable[Event]] = tuple
        """Set it to a function that gives what everyone can see now: scores, hands, the screen.

        It is called whenever a step opens, and shown beside the question.
        """

    def admit(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        """For the engine: seats those who are new, with no career, and returns them."""
        new = dict.fromkeys((s for s in seats if s > 0 and s not in self.careers), Career())
        self.careers |= new
        self.seats = tuple(self.careers)
        return tuple(new)

    def tell(self, event: Event, to: Sequence[Seat] | None = None) -> None:
        """Tell everyone, or only some seats."""
        self.told.append(Told(event, None if to is None else tuple(to)))

    @contextmanager
    def showing(self, more: Callable[[], Iterable[Event]]) -> Iterator[None]:
        """Add to the board for a while. Not for use inside a branch of `together`."""
        before = self.board
        self.board = lambda: (*before(), *more())
        yield
        self.board = before
