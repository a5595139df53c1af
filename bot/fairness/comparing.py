"""Where a record's JSON first differs from what it should be."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import partial
from typing import Any

from pydantic import BaseModel

from rules.engine.codec import Json
from rules.engine.events import Event

_LONGEST_QUOTE = 120


def differences(recorded: Json, expected: Json, where: str) -> Iterator[str]:
    """Describes each difference, under the path `where`."""
    if isinstance(recorded, dict) and isinstance(expected, dict):
        for key, value in expected.items():
            if key in recorded:
                yield from differences(recorded[key], value, f"{where}.{key}")
            else:
                yield f"{where}.{key} is missing; it should be {quoted(value)}"
        yield from (f"{where} has an extra {quoted(k)}" for k in recorded if k not in expected)
    elif isinstance(recorded, list) and isinstance(expected, list):
        for place, (ours, theirs) in enumerate(zip(recorded, expected, strict=False)):
            yield from differences(ours, theirs, f"{where}[{place}]")
        if len(recorded) != len(expected):
            yield f"{where} has {len(recorded)} items; it should have {len(expected)}"
    elif recorded != expected or isinstance(recorded, bool) != isinstance(expected, bool):
        yield f"{where} is {quoted(recorded)}; it should be {quoted(expected)}"


def without_new_fields(value: Any, dumped: Json, recorded: Json, told: bool = False) -> Json:
    """A value's JSON, without the fields that the record lacks and that are at their defaults.

    Events decide nothing, so inside one (`told`) a new field may have any value.
    """
    told = told or isinstance(value, Event)
    inner = partial(without_new_fields, told=told)
    if isinstance(dumped, list) and isinstance(recorded, list):
        return [*map(inner, value, dumped, recorded), *dumped[len(recorded) :]]
    if not (isinstance(dumped, dict) and isinstance(recorded, dict)):
        return dumped
    parts = value.values() if isinstance(value, Mapping) else (getattr(value, k) for k in dumped)
    defaults = {key: each for key, each in _defaults(value).items() if each is not MISSING}
    return {
        key: inner(part, dumped[key], recorded.get(key))
        for key, part in zip(dumped, parts, strict=True)
        if key in recorded or key not in defaults or not (told or part == defaults[key])
    }


def _defaults(value: object) -> dict[str, object]:
    if isinstance(value, BaseModel):
        named = (pair for pair in type(value).model_fields.items() if not pair[1].is_required())
        return {name: each.get_default(call_default_factory=True) for name, each in named}
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in (fields(value) if is_dataclass(value) else ())
    }


def quoted(value: Json) -> str:
    """A value as short JSON, escaped so that a record cannot control the reader's terminal."""
    text = json.dumps(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
