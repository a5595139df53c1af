"""Reading the config file."""

import tomllib
from pathlib import Path

from pydantic import ValidationError

from bot.config.sections import Config
from bot.config.values import describe, read_text
from bot.errors import UserError


def load_config(path: Path) -> Config:
    if not path.exists():
        raise UserError(
            f"There is no config at {path}. If you have set Buzzpost up, go to that folder, or "
            "name its config with --config FILE. If not, run `buzzpost init`."
        )
    return parse_config(read_text(path, "the config"), path)


def parse_config(text: str, path: Path) -> Config:
    """The config that `text` would be, if it were the file at `path`."""
    try:
        # Text pasted from a web page brings no-break spaces with it.
        lines = text.replace("\N{NO-BREAK SPACE}", " ").splitlines()
        data = tomllib.loads("\n".join(lines))
        return Config.model_validate(data, context={"folder": path.resolve().parent})
    except tomllib.TOMLDecodeError as error:
        hint = 'Text needs straight double quotes, as in reply = "48 hours".'
        if text.lstrip().startswith("```"):
            hint = "Remove the lines of ``` that were copied with it."
        raise UserError(f"{path} is not valid TOML: {error}. {hint}") from None
    except ValidationError as error:
        faults = "".join(f"\n  {describe(fault)}" for fault in error.errors())
        raise UserError(f"Please correct {path}:{faults}") from None
