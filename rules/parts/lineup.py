"""A round's toss-ups, in order. At the express pace, some are asked before their turn."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.engine.asks import TossUp
from rules.engine.events import Event, Seat
from rules.engine.questions import Question
from rules.engine.script import Ahead, Script
from rules.engine.table import Table
from rules.parts.tossups import Posed, pose


@dataclass(frozen=True)
class SparesVoid(Event):
    count: int


class Lineup:
    def __init__(
        self,
        table: Table,
        label: str,
        seats: Sequence[Seat],
        draw: Callable[[int], Script[Sequence[Question]]],
    ) -> None:
        self._table = table
        self._label = label
        self._seats = seats
        self._draw = draw
        self._coming: list[Posed] = []
        self._draws = 0
        self._take = table.chance.take

    def next(self, label: str, count: int, spares: int) -> Script[list[Posed]]:
        """The questions whose turn it is. If express must draw any, it draws `spares` more."""
        if not self._table.express:
            return pose(self._table, label, (yield from self._draw(count)))
        if self._take != self._table.chance.take and not self._all_answered(count):
            self._coming = []  # the void take may have told their answers
        if len(self._coming) < count:
            yield from self._draw_ahead(count + spares - len(self._coming))
        due, self._coming = self._coming[:count], self._coming[count:]
        return due

    def ahead(self) -> Ahead:
        """To go with the questions whose turn it is."""
        return self._asks() if self._take == self._table.chance.take else self.kept(self._seats)

    def kept(self, asked: Sequence[Seat]) -> Ahead:
        """To go with anything else that these seats are asked. It puts no question to them."""
        move = self._table.early.move
        return [(s, name, ask) for s, name, ask in self._asks() if s not in asked or move(s, name)]

    def answered(self) -> dict[Seat, int]:
        """How many of the open step's questions each player has already answered, as spares."""
        return dict(Counter(seat for seat, _ in self._table.early.in_play))

    def close(self) -> None:
        if self._coming:
            self._table.tell(SparesVoid(len(self._coming)), self._seats)

    def _asks(self) -> Ahead:
        return [
            (seat, posed.name, replace(TossUp.of(posed.question), optional=True))
            for posed in self._coming
            for seat in self._seats
        ]

    def _all_answered(self, count: int) -> bool:
        due, early = self._coming[:count], self._table.early
        return len(due) == count and all(early.move(s, q.name) for q in due for s in self._seats)

    def _draw_ahead(self, count: int) -> Script[None]:
        """An answer may wait through several steps, so no other question ever has its name."""
        questions = yield from self._draw(count)
        self._draws, self._take = self._draws + 1, self._table.chance.take
        label = f"{self._label}/draw {self._draws}"
        posed = pose(self._table, label, questions)
        self._coming += [replace(each, name=f"{label}/{each.name}") for each in posed]
