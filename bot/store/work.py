"""Transactions. Everything that changes the database is a plain function of one `Work`."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Connection, Engine, insert, select
from sqlalchemy.orm import Session, object_session

from bot.clock import Clock
from bot.config import Config
from bot.store.database import DATABASE_ERRORS, open_database, unusable
from bot.store.models import Base, Memo, MemoKey, Person

P = ParamSpec("P")
T = TypeVar("T")
Row = TypeVar("Row", bound=Base)


def session_of(row: Base) -> Session:
    db = object_session(row)
    assert db, "it is stored"
    return db


def random_secret() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True)
class Work:
    db: Session
    config: Config
    now: datetime
    new_secret: Callable[[], str]
    _people: dict[str, Person] = field(default_factory=dict, init=False)
    """By address. This is part of the loading of a batch."""

    def add(self, row: Row) -> Row:
        """Insert a row now, so that it has its id."""
        self.db.add(row)
        self.db.flush()
        if isinstance(row, Person):
            self._people[row.address] = row
        return row

    def person_at(self, address: str) -> Person | None:
        """Whoever has this as their first address."""
        known = self._people.get(address)
        if known and known in self.db and known.address == address:
            return known
        return next(iter(self.load_people([address])), None)

    def load_people(self, addresses: Collection[str]) -> Sequence[Person]:
        """In one query, after which `person_at` needs none for them."""
        found = self.db.scalars(select(Person).where(Person.address.in_(addresses))).all()
        self._people.update((person.address, person) for person in found)
        return found

    def recall(self, key: MemoKey) -> dict[str, Any]:
        """Empty if nothing was remembered."""
        memo = self.db.get(Memo, key)
        return memo.value if memo else {}

    def remember(self, key: MemoKey, /, **value: object) -> None:
        self.db.merge(Memo(key=key, value=value))

    def is_first_in(self, period: timedelta, key: MemoKey) -> bool:
        """True at most once in the period. A date far ahead is from a clock since put right."""
        last = self.recall(key).get("at")
        if first := not last or abs(self.now - datetime.fromisoformat(last)) >= period:
            self.remember(key, at=self.now.isoformat())
        return first

    def is_first_today(self, what: str) -> bool:
        today, memo = self.now.date().isoformat(), self.recall("today")
        seen = memo["seen"] if memo.get("day") == today else []
        if first := what not in seen:
            self.remember("today", day=today, seen=[*seen, what])
        return first


def insert_all(work: Work, model: type[Base], rows: Sequence[dict[str, Any]]) -> None:
    """In order and in one statement, with no object made for each."""
    if rows:
        work.db.flush()
        work.db.execute(insert(model).execution_options(render_nulls=True), rows)


class Store:
    """The open database. It runs one transaction at a time: all of it happens, or none."""

    def __init__(
        self, engine: Engine, config: Config, clock: Clock, new_secret: Callable[[], str]
    ) -> None:
        self.engine = engine
        self.config = config
        self.clock = clock
        self.guard: Callable[[Connection], None] = lambda _: None
        """Called as each transaction begins, and may raise to forbid it."""
        self._new_secret = new_secret
        self._one_at_a_time = threading.Lock()  # quicker than SQLite's own retries
        self._worker = ThreadPoolExecutor(1, "store")

    @classmethod
    @contextmanager
    def open(
        cls,
        config: Config,
        clock: Clock | None = None,
        new_secret: Callable[[], str] = random_secret,
    ) -> Iterator[Self]:
        store = cls(open_database(config.bot.database), config, clock or Clock(), new_secret)
        try:
            yield store
        except DATABASE_ERRORS as error:
            raise unusable(config.bot.database, error) from None
        finally:
            store._worker.shutdown()
            store.engine.dispose()

    def transact(
        self, job: Callable[Concatenate[Work, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a job as one transaction, in this thread. On an event loop, use `run`."""
        with self._one_at_a_time, Session(self.engine, expire_on_commit=False) as db, db.begin():
            self.guard(db.connection())  # so the clock is read after any wait for another process
            return job(Work(db, self.config, self.clock.now(), self._new_secret), *args, **kwargs)

    async def run(
        self, job: Callable[Concatenate[Work, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a job as one transaction, in the worker thread, in its turn.

        If cancelled, this waits for the job to end, and rolls it back unless it was committing.
        """
        cancelled = threading.Event()

        def unless_cancelled(work: Work) -> T:
            result = job(work, *args, **kwargs)
            if cancelled.is_set():
                raise CancelledError
            return result

        turn = self._worker.submit(self.transact, unless_cancelled)
        try:
            return await asyncio.wrap_future(turn)
        except asyncio.CancelledError:
            cancelled.set()
            await asyncio.gather(asyncio.wrap_future(turn), return_exceptions=True)
            raise
