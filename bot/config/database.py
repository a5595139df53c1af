"""The `database` key. It may hold a password, so no message quotes it."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, ValidationInfo

from bot.config.values import folder

_FORMS = 'write it like "sqlite:///buzzpost.db" or "postgresql://user:password@host/buzzpost"'


def _checked(url: str, info: ValidationInfo) -> str:
    scheme, _, rest = url.strip().partition("://")
    kind = scheme.lower().partition("+")[0]  # the driver is ours to choose
    if kind == "sqlite" and rest.startswith("/") and rest[1:]:
        return f"sqlite:///{folder(info) / Path(rest[1:]).expanduser()}"
    if kind not in ("postgresql", "postgres") or not rest:
        raise ValueError(_FORMS)
    if not _splits_cleanly(rest):
        raise ValueError(f"{_FORMS}, with any @ / ? # in the password as %40 %2F %3F %23")
    return f"postgresql://{rest}"


def _splits_cleanly(rest: str) -> bool:
    """Whether no part of the password would be taken for the host, and shown in an error."""
    try:
        parts = urlsplit(f"//{rest}")
        return parts.port != 0 and rest.count("@") == ("@" in parts.netloc)
    except ValueError:
        return False


DatabaseUrl = Annotated[str, AfterValidator(_checked)]
