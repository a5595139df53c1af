"""What a script can wait for: moves from its players, or questions from the bank."""

from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from rules.engine.asks import Ask, Asks
from rules.engine.events import Seat
from rules.engine.questions import Need, Question

T = TypeVar("T")
K = TypeVar("K")
Key = tuple[Seat, str]
"""One ask of one step."""
Ahead = Sequence[tuple[Seat, str, Ask[Any]]]
"""What a script will or might ask after a step, in order, each with its seat and name.

The express pace asks for it in that step. An optional one goes only to a seat that is asked
something else, and if it is left out it is asked for when its time comes.
"""


@dataclass(frozen=True)
class Step:
    asks: Mapping[Seat, Asks]
    ahead: Ahead = ()
    anyone: Asks = field(default_factory=dict)
    """Open to all who have no seat. A move for it, under a new seat number, takes that seat."""

    @property
    def is_empty(self) -> bool:
        return not (self.asks or self.anyone)

    @property
    def leaves_no_choice(self) -> bool:
        wanted = (ask for named in self.asks.values() for ask in named.values())
        return not self.anyone and all(ask.only_move() is not None for ask in wanted)


Script = Generator[Step | Need, Any, T]


class Replies:
    """A closed step's moves. Each is legal, and a missed deadline's is the default."""

    def __init__(
        self,
        moves: Mapping[Key, Any],
        rulings: Mapping[Key, bool],
        missed: Collection[Key] = (),
        newcomers: Sequence[Seat] = (),
    ) -> None:
        self._moves = moves
        self._rulings = rulings
        self.missed = missed
        """The asks of this step that got their defaults."""
        self.newcomers = newcomers
        """The seats that this step filled, in order of arrival."""
        self.consulted: list[Key] = []

    def move(self, seat: Seat, name: str) -> Any:
        return self._moves[seat, name]

    def arrival(self, seat: Seat, name: str) -> int:
        """Lower is earlier."""
        return self._arrivals[seat, name]

    @cached_property
    def _arrivals(self) -> dict[Key, int]:
        return {key: place for place, key in enumerate(self._moves)}

    def is_right(self, seat: Seat, name: str) -> bool:
        """The ruling on an answer; a pass is not right.

        Ask only about answers that count, and before the script next waits: this is how
        the referee learns which rulings to bring to the host.
        """
        if (seat, name) not in self._rulings:
            return False
        self.consulted.append((seat, name))
        return self._rulings[seat, name]


def ask(asks: Mapping[Seat, Asks], ahead: Ahead = ()) -> Script[Replies]:
    """Ask several seats at once, each for one or more things."""
    replies: Replies = yield Step(asks, ahead)
    return replies


def ask_anyone(asks: Asks, seats: Iterable[Seat] = ()) -> Script[Replies]:
    """Ask these seats, and anyone who has no seat yet. Whoever answers gets one."""
    replies: Replies = yield Step(dict.fromkeys(seats, asks), anyone=asks)
    return replies


def ask_each(
    seats: Iterable[Seat], name: str, wanted: Ask[T], ahead: Ahead = ()
) -> Script[dict[Seat, T]]:
    asks = {seat: {name: wanted} for seat in seats}
    replies = yield from ask(asks, ahead)
    return {seat: replies.move(seat, name) for seat in asks}


def ask_one(seat: Seat, name: str, wanted: Ask[T], ahead: Ahead = ()) -> Script[T]:
    """`name` says what the move is for. A template macro `ask_<name>` may introduce it."""
    return (yield from ask_each([seat], name, wanted, ahead))[seat]


def draw(need: Need) -> Script[Sequence[Question]]:
    questions: Sequence[Question] = yield need
    return questions


def together(scripts: Mapping[K, Script[T]]) -> Script[dict[K, T]]:
    """Run scripts side by side, sharing their steps, so that no player waits on another.

    No two may ask one seat for the same name at once. They advance in the order given.
    """
    results: dict[K, T] = {}
    waiting: dict[K, Step | Need] = {}

    def advance(keys: Iterable[K], value: object) -> None:
        for key in list(keys):
            try:
                waiting[key] = scripts[key].send(value)
            except StopIteration as end:
                results[key] = end.value
                waiting.pop(key, None)

    advance(scripts, None)
    while waiting:
        steps = {k: s for k, s in waiting.items() if isinstance(s, Step) and not s.leaves_no_choice}
        if quick := [key for key in waiting if key not in steps]:
            advance(quick[:1], (yield waiting[quick[0]]))
        else:
            advance(steps, (yield _merged(list(steps.values()))))
    return {key: results[key] for key in scripts}


def _merged(steps: Sequence[Step]) -> Step:
    asks: dict[Seat, dict[str, Ask[Any]]] = {}
    anyone: dict[str, Ask[Any]] = {}
    for step in steps:
        if not anyone.keys().isdisjoint(step.anyone):
            raise ValueError("two scripts ask anyone for the same thing at once")
        anyone |= step.anyone
        for seat, named in step.asks.items():
            if not asks.setdefault(seat, {}).keys().isdisjoint(named):
                raise ValueError(f"two scripts ask seat {seat} for the same thing at once")
            asks[seat] |= named
    return Step(asks, [each for step in steps for each in step.ahead], anyone)
