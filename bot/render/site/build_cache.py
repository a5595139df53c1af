"""What the last build made each page from, and the figures that it worked out.

It is kept in the site's folder, so that a later run repeats none of the work. Anyone may fetch it
there, so it holds only hashes, and figures that a page shows.
"""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from bot.config import Config
from bot.render.site.folder import SiteFolder
from bot.shows import TEMPLATE_FOLDERS
from rules.engine.codec import Json

CACHE_FILE = ".buzzpost-cache"


def fingerprint(value: object) -> str:
    """Of plain values and dataclasses. A set would give another in each process."""
    return sha256(value if isinstance(value, bytes) else ascii(value).encode()).hexdigest()[:24]


def edition_of(config: Config) -> str:
    """Changes with whatever every page depends on: the code, the templates and the config."""
    shown = config.bot.name, config.bot.timezone, config.bot.address, config.site.url
    return fingerprint([shown, *(fingerprint(file.read_bytes()) for file in _sources(config))])


def _sources(config: Config) -> Iterator[Path]:
    ours = [Path(str(files(name))) for name in ("bot", "rules", "bot.templates")]
    added = [folder.parent for folder in TEMPLATE_FOLDERS.values()]
    for folder in filter(None, [*ours, *added, config.bot.templates]):
        inside = (f"{at}/{name}" for at, _, names in os.walk(folder) for name in names)
        found = sorted(name for name in inside if name.endswith((".py", ".j2")))
        yield from filter(Path.is_file, map(Path, found))


@dataclass
class LazyFigure:
    """Worked out only if a page that shows it is being made. Its `repr` changes when it does."""

    source: str
    work_out: Callable[[], Json] = field(repr=False)

    @cached_property
    def value(self) -> Json:
        return self.work_out()


class BuildCache:
    """One build's. What that build does not ask for is dropped."""

    def __init__(self, folder: SiteFolder, edition: str) -> None:
        self._folder, self._edition = folder, edition
        try:
            kept = json.loads(folder.read(CACHE_FILE))
            self._old_pages, self._old_figures = dict(kept["pages"]), dict(kept["figures"])
        except (ValueError, LookupError, TypeError):
            self._old_pages, self._old_figures = {}, {}
        self._pages: dict[str, list[str]] = {}
        self._figures: dict[str, Json] = {}

    def figure(self, source: object, work_out: Callable[[], Json]) -> LazyFigure:
        """`source` tells it from any other, and `work_out` gives plain JSON."""
        key = self._key(source)
        if key in self._old_figures:
            self._figures[key] = self._old_figures[key]

        def once() -> Json:
            if key not in self._figures:
                self._figures[key] = work_out()
            return self._figures[key]

        return LazyFigure(key, once)

    def is_current(self, path: str, source: object) -> bool:
        """Whether the file was made from this, and has not been touched since."""
        stamp = self._stamp(path, source)
        if is_current := self._old_pages.get(path) == stamp:
            self._pages[path] = stamp
        return is_current

    def note_made(self, path: str, source: object) -> None:
        self._pages[path] = self._stamp(path, source)

    def save(self) -> None:
        pages, figures = (dict(sorted(each.items())) for each in (self._pages, self._figures))
        kept = {"pages": pages, "figures": figures}
        self._folder.write(CACHE_FILE, json.dumps(kept, separators=(",", ":")))

    def _stamp(self, path: str, source: object) -> list[str]:
        return [self._key(source), fingerprint(self._folder.read(path))]

    def _key(self, source: object) -> str:
        return fingerprint((self._edition, source))
