"""What several commands take."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from bot.errors import UserError

if TYPE_CHECKING:
    from bot.config import Config
    from bot.store.work import Store, Work
    from rules.engine.show import Settings, Show


def argument(name: str, **limits: Any) -> Any:
    """Shown in the usage line alone, since Typer's list of them gives their Python types."""
    return typer.Argument(metavar=name, hidden=True, **limits)


T = TypeVar("T")
USUAL_CONFIG = Path("buzzpost.toml")
ShowName = Annotated[str, argument("SHOW")]
File = Annotated[Path, argument("FILE")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def config_of(context: typer.Context) -> "Config":
    from bot.config import load_config

    return load_config(context.obj)


def settings_in(context: typer.Context) -> Callable[["Show"], "Settings"]:
    """For a command that needs no config, but goes by one if it is there."""
    has_config = context.obj.exists() or context.obj != USUAL_CONFIG
    return config_of(context).settings if has_config else lambda show: show.settings()


def open_store(context: typer.Context) -> AbstractContextManager["Store"]:
    from bot.store.work import Store

    return Store.open(config_of(context))


def transact(context: typer.Context, job: Callable[["Work"], T]) -> T:
    with open_store(context) as store:
        return store.transact(job)


def read_file(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def keep_unless_forced(file: Path, force: bool) -> None:
    if file.is_file() and file.stat().st_size and not force:
        raise UserError(f"{file} exists. Choose another name, or add --force to replace it.")


def sheet_suffix(path: Path) -> str:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(f"Cannot tell what to write in {path}. End its name in .csv or .xlsx.")
    return path.suffix.lower()


def write_file(path: Path, content: bytes, force: bool) -> None:
    keep_unless_forced(path, force)
    try:
        path.write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def show_named(name: str) -> "Show":
    from bot.shows import SHOWS

    if name.lower() not in SHOWS:
        raise UserError(f'There is no show "{name}". Use {" or ".join(SHOWS)}.')
    return SHOWS[name.lower()]
