"""Backs a season up and restores it, as docs/running/database.md says."""

import shutil
import subprocess
from contextlib import AsyncExitStack
from itertools import count

import pytest

from bot.commands.from_hosts.by_shell import run_from_shell
from bot.store.backup import write_backup
from bot.store.database import database_at
from bot.store.work import Store


class Backups:
    def __init__(self, request, season, folder, stack):
        self._request, self._season, self._stack = request, season, stack
        self._files = (folder / f"backup-{n}" for n in count())

    def make(self):
        write_backup(database_at(self._season.store.config.bot.database), file := next(self._files))
        return file

    async def restore(self, file, *, shell=None, start=True):
        """Returns how many mails had been delivered by then."""
        season, studio = self._season, self._season.studio
        await studio.stop_daemon()
        config, delivered = studio.store.config, len(studio.server.delivered)
        studio.store.engine.dispose()
        bot = config.bot.model_copy(update={"database": self._put_back(file, config.bot.database)})
        opening = Store.open(config.model_copy(update={"bot": bot}), studio.clock)
        season.store = studio.store = self._stack.enter_context(opening)
        self._stack.push_async_callback(studio.stop_daemon)
        if shell:
            run_from_shell(studio.store, shell)
        if start:
            await studio.start_daemon()
        return delivered

    def _put_back(self, file, url):
        if url.startswith("sqlite"):
            live = database_at(url)
            for side_file in ("-wal", "-shm"):
                live.beside(side_file).unlink(missing_ok=True)
            shutil.copyfile(file, live.path)
            return url
        url = self._request.getfixturevalue("postgres").new_database()
        subprocess.run(["pg_restore", "--no-owner", "--dbname", url, file], check=True, timeout=60)
        return url


@pytest.fixture
async def backups(request, season, tmp_path):
    async with AsyncExitStack() as stack:
        yield Backups(request, season, tmp_path, stack)
