"""The shape of `record.json`, and reading one. docs/developing/record.md describes it."""

import hmac
import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.errors import UserError
from rules.engine.codec import Json
from rules.engine.log import Entry, dump_entry

FORMAT, VERSION = "buzzpost-record", 2
LARGEST_MB = 10

_LEFT_OUT: dict[str, Json] = {
    "also": [],
    "wrong": [],
    "judging": "normal",
    "bank_theme": None,
    "comment": "",
    "credit": "",
}
"""A record omits these fields of a question when they have these values."""

Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Exact(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class Unmixed(_Exact):
    status: Literal["off", "unavailable"]


class Mixed(_Exact):
    status: Literal["mixed"]
    own: Hex
    value: Hex

    @property
    def secret(self) -> str:
        return hmac.digest(bytes.fromhex(self.own), bytes.fromhex(self.value), "sha256").hex()


class Record(_Exact):
    format: str
    version: int
    show: str
    number: int
    """A home game's is below 0."""
    commitment: Hex
    secret: Hex
    terms: Annotated[str, Field(pattern="^[ -~]*$")]
    """Empty if the episode was announced with none."""
    random_org: Annotated[Mixed | Unmixed, Field(discriminator="status")]
    log: Annotated[list[dict[str, Json]], Field(min_length=1)]
    events: list[dict[str, Json]]
    outcome: dict[str, Json]


def written(entry: Entry) -> Json:
    """A log entry as a record has it."""
    data = dump_entry(entry)
    asked = data.get("paper", data).get("questions", ())
    for question in filter(None, [data.get("qualifier"), *asked]):
        for key in [key for key, usual in _LEFT_OUT.items() if question[key] == usual]:
            del question[key]
    return data


def read_record(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_MB * 10**6 + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(raw) > LARGEST_MB * 10**6:
        raise UserError(f"{path} is over {LARGEST_MB} MB, which is too large to be a record.")
    try:
        return as_record(json.loads(raw, object_pairs_hook=_without_repeats))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not a record, since it is not sound JSON: {error}.") from None


def as_record(data: Json) -> Record:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UserError(f'This is not a Buzzpost record: it lacks "format": "{FORMAT}".')
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UserError(f"This record is in a newer format, version {version}. Upgrade Buzzpost.")
    if version not in range(1, VERSION + 1):
        raise UserError(f"The record is damaged: its version should be 1 to {VERSION}.")
    if version == 1 and "terms" in data:
        raise UserError('The record is damaged: version 1 has no "terms".')
    try:
        return Record.model_validate(data | {"terms": ""} if version == 1 else data)
    except ValidationError as error:
        raise UserError(f"The record is damaged at {first_fault(error)}.") from None


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{json.dumps('.'.join(map(str, fault['loc'])))}: {fault['msg']}"


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    """Refuses a repeated key, since a person might read one value while we check the other."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return found
