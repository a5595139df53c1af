"""One daemon at a time. On SQLite a second refuses to start; on PostgreSQL it stands by."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from sqlalchemy import Connection, event, text
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import UserError
from bot.store import schema
from bot.store.database import DATABASE_ERRORS, database_at
from bot.store.postgres import DAEMON_LOCK, PostgresServer
from bot.store.work import Store

log = logging.getLogger("buzzpost")
_LOOK_EVERY_SECONDS = 0.5


class Service(Protocol):
    may_give_up: bool
    """Whether trouble at its start ends it."""

    async def run(self) -> None: ...
    def stop(self) -> None: ...


class SoleDaemon:
    """Runs a daemon only while this process holds the lock, and a new one each time it wins it."""

    def __init__(self, store: Store, new_daemon: Callable[[Store], Service]) -> None:
        self._store = store
        self._new_daemon = new_daemon
        self._daemon: Service | None = None
        self._stopping = asyncio.Event()
        self._last_said = ""
        self._first_start = True
        """Whoever started us is still there to see a failure. Later, nobody is."""

    async def run(self) -> None:
        database = database_at(self._store.config.bot.database)
        if isinstance(database, PostgresServer):
            await self._take_turns(database)
            return
        with database.daemon_lock() as ours:
            if not ours:
                raise UserError(f"Another Buzzpost is running on {database.name}. Stop it first.")
            await self._serve()

    def stop(self) -> None:
        self._stopping.set()
        if self._daemon:
            self._daemon.stop()

    async def _serve(self) -> None:
        if not self._stopping.is_set():
            self._daemon = self._new_daemon(self._store)
            self._daemon.may_give_up = self._first_start
            await self._daemon.run()

    async def _take_turns(self, database: PostgresServer) -> None:
        while not self._stopping.is_set():
            try:
                await self._take_a_turn(database)
            except DATABASE_ERRORS as error:
                self._say_once(f"Database: {error.orig}. Waiting for it; deadlines wait too.")
            await self._pause()

    async def _take_a_turn(self, database: PostgresServer) -> None:
        async with self._store.engine.connect() as holder:
            try:
                await holder.execution_options(isolation_level="AUTOCOMMIT")
                if await self._wait_for_lock(holder):
                    # While we stood by, a newer release may have been at work.
                    await self._store.run(
                        lambda work: schema.upgrade(work.db.connection(), database)
                    )
                    await self._serve_while_held(holder)
            finally:
                await holder.invalidate()  # in the pool, the connection would keep its locks

    async def _wait_for_lock(self, holder: AsyncConnection) -> bool:
        while not self._stopping.is_set():
            if await holder.scalar(text(f"SELECT pg_try_advisory_lock({DAEMON_LOCK})")):
                if self._last_said:
                    log.info("This daemon has the database, and is taking over.")
                self._last_said = ""
                return True
            self._say_once("Another Buzzpost is running on this database. Waiting to take over.")
            await self._pause()
        return False

    async def _serve_while_held(self, holder: AsyncConnection) -> None:
        mark = secrets.randbits(63)
        await holder.execute(text(f"SELECT pg_advisory_lock({mark})"))
        with self._fenced(mark):
            serving = asyncio.create_task(self._serve())
            try:
                while not (await asyncio.wait([serving], timeout=_LOOK_EVERY_SECONDS))[0]:
                    await holder.execute(text("SELECT 1"))
            finally:
                if self._daemon:
                    self._daemon.stop()
                await serving

    @contextmanager
    def _fenced(self, mark: int) -> Iterator[None]:
        """No transaction begins once the lock's connection, which alone holds `mark`, is gone."""

        def check(connection: Connection) -> None:
            if connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({mark})")):
                raise OperationalError(None, None, ConnectionError("this daemon has lost its lock"))

        event.listen(self._store.engine.sync_engine, "begin", check)
        try:
            yield
        finally:
            event.remove(self._store.engine.sync_engine, "begin", check)

    def _say_once(self, words: str) -> None:
        if words != self._last_said:
            log.warning("%s", words)
        self._last_said = words

    async def _pause(self) -> None:
        self._first_start = False
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), _LOOK_EVERY_SECONDS)
