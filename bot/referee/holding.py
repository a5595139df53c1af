"""One person's moves so far: the sure ones, and the proposals that wait for their yes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.reading.result import Problem
from rules.engine.asks import Ask, Asks, Illegal
from rules.engine.codec import Json, dump, dump_asks, load_move

Upshot = Literal["move", "confirmed", "dropped", "outdated", "courtesy", "remark", "unread"]
Arrival = tuple[float, int]
"""A timestamp, and the inbox row that orders equal ones."""


@dataclass(frozen=True)
class Held:
    move: Any
    arrival: Arrival
    """The arrival of the mail that last changed it."""


@dataclass
class Holding:
    asks: Asks
    sure: dict[str, Held] = field(default_factory=dict)
    proposed: dict[str, Held] = field(default_factory=dict)
    """Each is the whole move that a yes would make, and differs from the sure move."""

    @property
    def shown(self) -> dict[str, Any]:
        """What the last receipt showed, which a correction refers to."""
        return moves_of(self.sure | self.proposed)

    @property
    def is_complete(self) -> bool:
        return not self.proposed and not any(missing(self.asks, moves_of(self.sure)).values())

    def add(
        self, moves: Mapping[str, Any], arrival: Arrival, proposed: Collection[str] = ()
    ) -> None:
        for name, move in moves.items():
            # A mail that turns up late, in a spam folder or on a retry, must not undo a later one.
            if name not in self.sure or self.sure[name].arrival <= arrival:
                (self._propose if name in proposed else self._hold)(name, Held(move, arrival))
                self._drop_if_met(name)

    def confirm(self, names: Collection[str]) -> None:
        self.sure |= {name: self.proposed.pop(name) for name in names}

    def drop(self, names: Collection[str]) -> None:
        self.proposed = {name: held for name, held in self.proposed.items() if name not in names}

    def at_the_close(self) -> dict[str, Held]:
        """The moves to play at the close. A proposal only fills gaps in a sure move."""
        closing = dict(self.sure)
        for name, proposal in self.proposed.items():
            ask, sure = self.asks[name], self.sure.get(name)
            if sure is None:
                closing[name] = proposal
            elif ask.missing(sure.move) and (both := _merged(ask, proposal, sure)):
                closing[name] = sure if both.move == sure.move else both
        return closing

    def facts(self) -> list[Json]:
        """Each ask as templates take it. `missing` lists what is lacking even after a yes."""
        gaps, sure = missing(self.asks, self.shown), moves_of(self.sure)
        closing = moves_of(self.at_the_close()) if self.proposed else {}
        return [
            ask
            | {"held": dump(sure.get(name)), "missing": gaps.get(name, ())}
            | (self._proposal_facts(name, closing[name]) if name in self.proposed else {})
            for ask, name in zip(dump_asks(self.asks), self.asks, strict=True)
        ]

    def _proposal_facts(self, name: str, closing: object) -> Json:
        move = self.proposed[name].move
        return {"proposed": dump(move), "yields": closing != move}

    def _propose(self, name: str, given: Held) -> None:
        waiting = self.proposed.get(name)
        if waiting is None or waiting.arrival <= given.arrival:
            self.proposed[name] = (
                _merged(self.asks[name], waiting or self.sure.get(name), given) or given
            )

    def _hold(self, name: str, given: Held) -> None:
        """Stores a sure move. It replaces the parts of a proposal that it mentions."""
        ask, waiting = self.asks[name], self.proposed.pop(name, None)
        if sure := _merged(ask, self.sure.get(name), given):
            self.sure[name] = sure
        if waiting and waiting.arrival > given.arrival:
            self.proposed[name] = _merged(ask, sure, waiting) or waiting
        elif waiting and (rest := _merged(ask, waiting, given)):
            self.proposed[name] = rest
            if sure and sure.move == rest.move and sure.arrival == given.arrival:
                self.sure[name] = rest  # typing the proposal confirms it, and keeps its time

    def _drop_if_met(self, name: str) -> None:
        if name in self.sure and self.shown[name] == self.sure[name].move:
            self.drop([name])


def receipt_facts(holding: Holding, problems: Sequence[Problem], upshot: Upshot) -> Json:
    understood = upshot in ("move", "confirmed")
    return {
        "asks": holding.facts(),
        "problems": problems,
        "understood": understood,
        "upshot": upshot,
    }


def _merged(ask: Ask[Any], held: Held | None, given: Held) -> Held | None:
    """Merges two moves, or None if that is illegal. Only a changed move takes the later time."""
    move = ask.merge(held.move if held else None, given.move)
    try:
        ask.check(move)
    except Illegal:
        return None
    if held is None:
        return Held(move, given.arrival)
    return held if move == held.move else Held(move, max(held.arrival, given.arrival))


def moves_of(held: Mapping[str, Held]) -> dict[str, Any]:
    return {name: each.move for name, each in held.items()}


def missing(asks: Asks, moves: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    """The missing parts of each ask. An optional ask has none until it is begun."""
    wanted = (name for name, ask in asks.items() if not ask.optional or moves.get(name))
    return {name: asks[name].missing(moves.get(name)) for name in wanted}


def load_held(asks: Asks, stored: Mapping[str, Json]) -> dict[str, Held]:
    return {
        name: Held(load_move(asks[name], held["move"]), tuple(held["arrival"]))
        for name, held in stored.items()
    }


def dump_held(held: Mapping[str, Held]) -> dict[str, Json]:
    return {n: {"move": dump(each.move), "arrival": list(each.arrival)} for n, each in held.items()}
