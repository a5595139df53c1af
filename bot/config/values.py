"""What every section of the config shares: kinds of value, and plain error messages."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from bot.addresses import as_address
from bot.charsets import decoded
from bot.config.durations import parse_duration
from bot.errors import UserError


def _address(text: str) -> str:
    if not (address := as_address(text)):
        raise ValueError(f'"{text}" is not a mail address such as "dealer@example.org"')
    return address


def folder(info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", "."))


def lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def at_least(shortest: str) -> AfterValidator:
    def checked(length: timedelta) -> timedelta:
        if length < parse_duration(shortest):
            raise ValueError(f"it must be at least {shortest}")
        return length

    return AfterValidator(checked)


Address = Annotated[str, AfterValidator(_address)]
File = Annotated[Path, AfterValidator(lambda path, info: folder(info) / path.expanduser())]
Pause = Annotated[timedelta, PlainValidator(lambda value: parse_duration(str(value)))]
Period = Annotated[Pause, at_least("1 second")]


def _plain(key: str) -> str:
    return key.lower().replace("-", "_")


def respelled(table: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """The table with its keys spelled as in `known`, ignoring letter case and hyphens."""
    spellings = {_plain(key): key for key in known}
    keys = {spellings.get(_plain(key), key): value for key, value in table.items()}
    if len(keys) < len(table):
        raise ValueError("a key is given twice, in two spellings. Remove one")
    return keys


def respelled_for(shape: Any, value: Any) -> Any:
    """Applies `respelled` to every nested table for which `shape` has a model."""
    origin, inner = get_origin(shape), get_args(shape)
    if isinstance(shape, type) and issubclass(shape, BaseModel) and isinstance(value, dict):
        fields = {name: field.annotation for name, field in shape.model_fields.items()}
        return {k: respelled_for(fields.get(k), v) for k, v in respelled(value, fields).items()}
    if origin in (dict, Mapping) and isinstance(value, dict):
        return {key: respelled_for(inner[-1], item) for key, item in value.items()}
    if origin in (tuple, list) and isinstance(value, list):
        return [respelled_for(inner[0], item) for item in value]
    for alternative in inner:
        value = respelled_for(alternative, value)
    return value


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        keys = respelled(data, known)
        for key in keys:
            if key not in known:
                close = [name for name in known if name.startswith(f"{_plain(key)}_")]
                choices = close or get_close_matches(_plain(key), known, 1) or known
                raise ValueError(f'there is no key "{key}". Use {" or ".join(choices)}')
        return keys


def read_text(path: Path, what: str) -> str:
    try:
        return decoded(path.read_bytes())
    except OSError as error:
        raise UserError(f"Cannot read {what} {path}: {error.strerror}. Check the path.") from None


def describe_faults(error: ValidationError) -> str:
    return "; ".join(map(describe, error.errors()))


def describe(fault: ErrorDetails) -> str:
    where = ".".join(str(part) for part in fault["loc"])
    plainer = {"missing": "it is missing. Add it", "extra_forbidden": "there is no such key"}
    why = plainer.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return f"{where}: {why}" if where else why
