"""One daemon at a time. On SQLite a second refuses to start; on PostgreSQL it stands by.

A single run holds the same lock. It waits for nobody, and a daemon waits for it to end.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol, TypeVar

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import OperationalError

from bot.errors import UserError
from bot.store import schema, single_runs
from bot.store.database import DATABASE_ERRORS, database_at
from bot.store.postgres import DAEMON_LOCK, PostgresServer
from bot.store.work import Store

T = TypeVar("T")
log = logging.getLogger("buzzpost")
_LOOK_EVERY_SECONDS = 0.5


class Service(Protocol):
    may_give_up: bool
    """Whether trouble at its start ends it."""

    async def run(self) -> None: ...
    def stop(self) -> None: ...


class _AdvisoryLock:
    """PostgreSQL's daemon lock, which lasts as long as the connection that took it."""

    def __init__(self, engine: Engine) -> None:
        self._holder = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        self._mark = secrets.randbits(63)
        """A second lock, which only this connection takes. It is free once that has gone."""

    def try_to_take(self) -> bool:
        if taken := self._holder.scalar(text(f"SELECT pg_try_advisory_lock({DAEMON_LOCK})")):
            self._holder.execute(text(f"SELECT pg_advisory_lock({self._mark})"))
        return bool(taken)

    def ping(self) -> None:
        self._holder.execute(text("SELECT 1"))

    def require(self, transaction: Connection) -> None:
        if transaction.scalar(text(f"SELECT pg_try_advisory_xact_lock({self._mark})")):
            raise OperationalError(None, None, ConnectionError("this daemon has lost its lock"))

    def release(self) -> None:
        self._holder.invalidate()  # in the pool, the connection would keep its locks
        self._holder.close()


class SoleDaemon:
    """Runs a daemon only while this process holds the lock, and a new one each time it wins it."""

    def __init__(self, store: Store, new_daemon: Callable[[Store], Service]) -> None:
        self._store = store
        self._new_daemon = new_daemon
        self._daemon: Service | None = None
        self._stopping = asyncio.Event()
        self._last_said = ""
        self._lock_thread = ThreadPoolExecutor(1, "lock")
        """Not the store's, where a long transaction would hide the loss of the lock."""
        self._first_start = True
        """Whoever started us is still there to see a failure. Later, nobody is."""

    async def run(self) -> None:
        database = database_at(self._store.config.bot.database)
        if isinstance(database, PostgresServer):
            await self._take_turns(database)
            return
        while not await self.run_if_free() and not self._stopping.is_set():
            if not await self._store.run(single_runs.are_in_use):
                raise UserError(f"Another Buzzpost is running on {database.name}. Stop it first.")
            self._say_once("Waiting for a `buzzpost run --once` to end.")
            await self._pause()

    async def run_if_free(self) -> bool:
        """Returns False, having done nothing, if another process holds the lock."""
        database = database_at(self._store.config.bot.database)
        if isinstance(database, PostgresServer):
            return await self._take_a_turn(database, wait=False)
        with database.daemon_lock() as ours:
            if ours:
                await self._serve()
            return ours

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
                await self._take_a_turn(database, wait=True)
            except DATABASE_ERRORS as error:
                self._say_once(f"Database: {error.orig}. Waiting for it; deadlines wait too.")
            self._first_start = False
            await self._pause()

    async def _take_a_turn(self, database: PostgresServer, wait: bool) -> bool:
        lock = await self._in_thread(lambda: _AdvisoryLock(self._store.engine))
        try:
            if ours := await (self._wait_for(lock) if wait else self._in_thread(lock.try_to_take)):
                # While we stood by, a newer release may have been at work.
                await self._store.run(lambda work: schema.upgrade(work.db.connection(), database))
                await self._serve_while_held(lock)
            return ours
        finally:
            await self._in_thread(lock.release)

    async def _wait_for(self, lock: _AdvisoryLock) -> bool:
        while not self._stopping.is_set():
            if await self._in_thread(lock.try_to_take):
                if self._last_said:
                    log.info("This daemon has the database, and is taking over.")
                self._last_said = ""
                return True
            self._say_once("Another Buzzpost is running on this database. Waiting to take over.")
            self._first_start = False
            await self._pause()
        return False

    async def _serve_while_held(self, lock: _AdvisoryLock) -> None:
        usual, self._store.guard = self._store.guard, lock.require
        serving = asyncio.create_task(self._serve())
        try:
            while not (await asyncio.wait([serving], timeout=_LOOK_EVERY_SECONDS))[0]:
                await self._in_thread(lock.ping)
        finally:
            if self._daemon:
                self._daemon.stop()
            try:
                await serving
            finally:
                self._store.guard = usual

    async def _in_thread(self, call: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._lock_thread.submit(call))

    def _say_once(self, words: str) -> None:
        if words != self._last_said:
            log.warning("%s", words)
        self._last_said = words

    async def _pause(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), _LOOK_EVERY_SECONDS)
