"""The names that stored logs, events, turns and settings depend on. They may only grow."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel

from rules.engine.asks import Ask
from rules.engine.events import Event
from rules.engine.league import Outcome
from rules.engine.log import ENTRIES
from rules.shows import SHOWS


def stored_names() -> list[str]:
    """Such as "event seated", and "event seated.entrants" for one of its fields."""
    import_module("bot.daemon.main")  # and with it the referee's own events
    shapes: list[tuple[str, Any]] = [("outcome", Outcome)]
    # First, since a show defines its events only when it is looked up.
    shapes += ((f"settings {name}", show.settings) for name, show in SHOWS.items())
    shapes += ((f"event {event.kind}", event) for event in _heirs(Event))
    shapes += ((f"ask {ask.kind}", ask) for ask in _heirs(Ask))
    shapes += ((f"move {ask.kind}", ask.move_type) for ask in _heirs(Ask))
    shapes += ((f"entry {kind}", entry) for kind, entry in ENTRIES.items())
    return sorted({path for name, shape in shapes for path in _paths(name, shape)})


def _heirs(base: Any) -> Iterator[Any]:
    for heir in base.__subclasses__():
        if heir.__module__.startswith(("bot.", "rules.")):
            yield from (heir, *_heirs(heir))


def _paths(path: str, shape: Any) -> Iterator[str]:
    yield path
    for inner in get_args(shape):
        yield from _paths(path, inner)
    for name, inner in _fields(shape).items():
        yield from _paths(f"{path}.{name}", inner)


def _fields(shape: Any) -> dict[str, Any]:
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        return {name: field.annotation for name, field in shape.model_fields.items()}
    if not (isinstance(shape, type) and is_dataclass(shape)):
        return {}
    hints = get_type_hints(shape)
    return {field.name: hints[field.name] for field in fields(shape)}
