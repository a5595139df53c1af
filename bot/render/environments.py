"""Sets up Jinja, and falls back to our templates when a host's own fail."""

import logging
from collections.abc import Callable
from pathlib import Path
from traceback import walk_tb
from typing import Any, TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError

from bot.render.compiled import TEMPLATES, CompiledTemplates

log = logging.getLogger("buzzpost")
T = TypeVar("T")


def strict_environment(name: str, **options: Any) -> Environment:
    """`name` tells it from those with other options."""
    return Environment(
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=CompiledTemplates(name),
        **options,
    )


def environment(name: str, own: Path | None, **options: Any) -> Environment:
    """An environment for whole files, such as pages. A host's file overrides ours."""
    folders = [str(folder) for folder in (own, TEMPLATES) if folder]
    loader = FileSystemLoader(folders, encoding="utf-8-sig")
    return strict_environment(name, loader=loader, keep_trailing_newline=True, **options)


def with_fallback(own: Path | None, word: Callable[[Path | None], T]) -> T:
    """Renders with the host's own templates, or with ours if those fail."""
    if own:
        try:
            return word(own)
        except Exception as error:  # a host's broken template must not stop the mail
            log.warning("The standard wording stands in. %s", describe(error, own))
    return word(None)


def describe(error: Exception, own: Path) -> str:
    """A template's error as its file, line and cause."""
    if isinstance(error, TemplateSyntaxError):
        return f"{error.filename}, line {error.lineno}: {error.message}"
    place = str(own)
    for frame, line in walk_tb(error.__traceback__):
        if Path(frame.f_code.co_filename).is_relative_to(own):
            compiled = frame.f_globals.get("__jinja_template__")
            in_source = compiled.get_corresponding_lineno(line) if compiled else line
            place = f"{frame.f_code.co_filename}, line {in_source}"
    return f"{place}: {type(error).__name__}: {error}"
