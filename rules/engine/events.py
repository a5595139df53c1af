"""What a script tells. Events hold seat numbers, never names."""

import re
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from rules.engine.asks import Ask, CardChoice, Quiz
from rules.engine.codec import Json, dump, load
from rules.engine.reports import EventReport, Reports, by_field_names

Seat = int
"""From 1: a returning champion first, then the others in qualifying order."""
EVENT_CLASSES: dict[str, list[type["Event"]]] = {}
"""By kind, in the order defined."""


@dataclass(frozen=True)
class Event:
    """Subclass as a frozen dataclass. `HandPaid` is worded by the template macro `hand_paid`.

    Its kind and its fields' names are stored, so they never change. A new field needs a default.
    """

    kind: ClassVar[str]
    """From the class's name. A class that is renamed sets it to what it was."""
    headline: ClassVar[bool] = False
    """Headlines reach the digest, and players who were sitting out when they happened."""

    def __init_subclass__(cls) -> None:
        if "kind" not in vars(cls):
            cls.kind = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        EVENT_CLASSES.setdefault(cls.kind, []).append(cls)

    def reports(self) -> Reports:
        """What it means for the scores and the questions. The digest knows no more than this."""
        return by_field_names(dump(self))

    @classmethod
    def stored_reports(cls, fields: Json) -> list[EventReport]:
        """The reports of one that was stored with these fields."""
        by_name = cls.reports is Event.reports  # then its fields need not fit their annotations
        return list(by_field_names(fields) if by_name else load(cls, fields).reports())

    def as_json(self) -> dict[str, Json]:
        """As it is stored, recorded and worded."""
        return {"kind": self.kind, "fields": dump(self)}


@dataclass(frozen=True)
class Told:
    event: Event
    audience: tuple[Seat, ...] | None = None
    """None is everyone, the list included."""

    def agrees_with(self, kind: str, fields: Json, audience: list[Seat] | None) -> bool:
        """Whether this is the event that was stored. It may have gained fields since."""
        same_readers = dump(self.audience) == audience
        return kind == self.event.kind and same_readers and _holds(dump(self.event), fields)


def _holds(now: Json, stored: Json) -> bool:
    if isinstance(stored, dict) and isinstance(now, dict):
        return all(key in now and _holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list) and isinstance(now, list):
        return len(now) == len(stored) and all(map(_holds, now, stored))
    return bool(now == stored)


@dataclass(frozen=True)
class MissedDeadline(Event):
    seat: Seat


@dataclass(frozen=True)
class Asked:
    """As much of an ask as it takes to put its move into words."""

    name: str
    kind: str
    options: tuple[str, ...]
    cards: tuple[str, ...]

    @classmethod
    def of(cls, name: str, ask: Ask[Any]) -> Self:
        options = ask.options if isinstance(ask, Quiz) else ()
        return cls(name, ask.kind, options, ask.cards if isinstance(ask, CardChoice) else ())


@dataclass(frozen=True)
class PlayedForYou(Event):
    """The only legal move was made without asking."""

    ask: Asked
    move: Json


@dataclass(frozen=True)
class MoveLapsed(Event):
    """A move that was made ahead is no longer legal, now that its time has come."""

    ask: Asked
    move: Json


@dataclass(frozen=True)
class BecameFinal(Event):
    """Told by the referee, and by no script."""

    headline = True
    secret: str
    commitment: str
