"""Brings a folder up to date with the database, rewriting only the pages that have changed.

Each read is a short transaction, so mail never waits for the whole site.
"""

import logging
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.errors import UserError
from bot.render.environments import with_fallback
from bot.render.site.build_cache import CACHE_FILE, BuildCache, edition_of
from bot.render.site.facts import change_marker, overview
from bot.render.site.figures import Figures
from bot.render.site.folder import SiteFolder
from bot.render.site.pages import Page, pages
from bot.store.restores import is_recovering
from bot.store.work import Store

log = logging.getLogger("buzzpost")


class Keeper:
    def __init__(
        self, store: Store, root: Path, must_stop: Callable[[], bool] = lambda: False
    ) -> None:
        self._must_stop = must_stop
        self._store = store
        self._root = root
        self._folder = SiteFolder(root)
        self._marker: object = None
        self._edition = edition_of(store.config)
        self._complaint: str | None = None
        self._one_at_a_time = threading.Lock()

    def update(self) -> list[str]:
        """Returns the files that changed. Raises UserError once it has written all that it can."""
        with self._one_at_a_time:
            if self._store.transact(is_recovering):
                raise UserError(
                    "The database was restored, and may name people who have been forgotten "
                    "since. The site waits until the daemon has read the mail."
                )
            latest = self._store.transact(change_marker)
            if latest == self._marker:
                return []
            try:
                changed = self._write_all()
            except OSError as error:
                raise UserError(
                    f"Cannot write the site to {self._root}: {error.strerror}. "
                    "Check that it is a folder that Buzzpost may write to."
                ) from None
            self._marker = latest
            return changed

    def update_or_complain(self) -> None:
        """For the daemon, which no fault here may stop. The same one is logged only once."""
        try:
            self.update()
        except Exception as error:
            if str(error) != self._complaint:
                fault = error.__cause__ if isinstance(error, UserError) else error
                log.warning("%s Play goes on, and the site will catch up.", error, exc_info=fault)
            self._complaint = str(error)
        else:
            self._complaint = None

    def _write_all(self) -> list[str]:
        facts = self._store.transact(overview)
        cache = BuildCache(self._folder, self._edition)
        wanted = list(pages(self._store.config, facts, Figures(self._store, cache)))
        self._folder.hold_only([CACHE_FILE, *(page.path for page in wanted)])
        stale = [page for page in wanted if not cache.is_current(page.path, page.source)]
        changed: list[str] = []
        faults: dict[str, Exception] = {}
        for page in stale:
            if self._must_stop():
                break
            try:
                changed += [page.path] if self._write(page) else []
                cache.note_made(page.path, page.source)
            except Exception as error:
                faults[page.path] = error
        cache.save()
        for path, fault in faults.items():
            if isinstance(fault, OSError):
                raise fault
            raise UserError(f"Cannot make the site's {path}: {fault!r}.") from fault
        return changed

    def _write(self, page: Page) -> bool:
        read = [self._store.transact(page.read)] if page.read else []
        try:
            text = with_fallback(self._store.config.bot.templates, partial(page.word, *read))
        except Exception:
            self._folder.remove(page.path)  # the old copy may name somebody since forgotten
            raise
        return self._folder.write(page.path, text)
