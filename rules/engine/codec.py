"""The engine's values as plain JSON, and back."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from rules.engine import asks
from rules.engine.asks import Ask, Asks

T = TypeVar("T")
Json = Any

_ASK_KINDS: dict[str, type[Ask[Any]]] = {
    cls.kind: cls
    for cls in vars(asks).values()
    if isinstance(cls, type) and issubclass(cls, Ask) and cls is not Ask
}


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def dump(value: object) -> Json:
    return to_jsonable_python(value)


def load(shape: type[T], data: Json) -> T:
    value: T = _adapter(shape).validate_python(data)  # type: ignore[arg-type]
    return value


def map_strings(value: Json, change: Callable[[str], str]) -> Json:
    """With every string changed, keys included."""
    if isinstance(value, dict):
        return {map_strings(key, change): map_strings(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [map_strings(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def walk(value: Json) -> Iterator[Json]:
    """The value, and every value inside it."""
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from walk(item)


def load_move(ask: Ask[T], data: Json) -> T | None:
    return None if data is None else load(ask.move_type, data)


def dump_asks(named: Asks) -> list[Json]:
    """A list, since not every JSON store keeps an object's keys in order."""
    return [{"name": name, "kind": ask.kind, **_fields(ask)} for name, ask in named.items()]


def _fields(ask: Ask[Any]) -> dict[str, Json]:
    """Only an ask that is ahead says so."""
    return {key: value for key, value in dump(ask).items() if key != "ahead" or value}


def load_asks(data: list[Json]) -> Asks:
    return {item["name"]: load(_ASK_KINDS[item["kind"]], item) for item in data}
