"""Transactions. Everything that changes the database is a plain function of one `Work`."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession
from sqlalchemy.orm import Session
from sqlalchemy.util import await_only

from bot.clock import Clock
from bot.config import Config
from bot.store.database import DATABASE_ERRORS, open_database, unusable
from bot.store.models import Base, Memo, MemoKey, Person, StepRow

P = ParamSpec("P")
T = TypeVar("T")
Row = TypeVar("Row", bound=Base)


def random_secret() -> str:
    return secrets.token_hex(32)


async def _a_few_turns_of_the_loop() -> None:
    """Another task takes three to read a server's answer and send its next command."""
    for _ in range(6):
        await asyncio.sleep(0)


@dataclass(frozen=True)
class Work:
    db: Session
    config: Config
    now: datetime
    new_secret: Callable[[], str]
    latest_steps: dict[int, StepRow] = field(default_factory=dict, init=False)
    """By episode, as far as they have been looked up."""
    _people: dict[str, Person] = field(default_factory=dict, init=False)
    _memos: dict[MemoKey, Memo | None] = field(default_factory=dict, init=False)
    """Held to spare reading them again. Those written are held too, so a rollback undoes them."""

    def add(self, row: Row) -> Row:
        """Insert a row now, so that it has its id."""
        self.db.add(row)
        self.db.flush()
        if isinstance(row, Person):
            self._people[row.address] = row
        return row

    def give_way(self) -> None:
        """Within a long job: let the courier's connection get on with its mail meanwhile."""
        await_only(_a_few_turns_of_the_loop())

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

    def recall(self, key: MemoKey) -> dict[str, Any] | None:
        memo = self._memos[key] = self.db.get(Memo, key)
        return memo.value if memo else None

    def remember(self, key: MemoKey, /, **value: object) -> None:
        self._memos[key] = self.db.merge(Memo(key=key, value=value))

    def is_first_today(self, what: str) -> bool:
        today, memo = self.now.date().isoformat(), self.recall("today") or {}
        seen = memo["seen"] if memo.get("day") == today else []
        if first := what not in seen:
            self.remember("today", day=today, seen=[*seen, what])
        return first


class Store:
    def __init__(
        self, engine: AsyncEngine, config: Config, clock: Clock, new_secret: Callable[[], str]
    ) -> None:
        self.engine = engine
        self.config = config
        self.clock = clock
        self._new_secret = new_secret
        self._one_at_a_time = asyncio.Lock()  # fairer and quicker than SQLite's own retries

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        config: Config,
        clock: Clock | None = None,
        new_secret: Callable[[], str] = random_secret,
    ) -> AsyncIterator[Self]:
        engine = await open_database(config.bot.database)
        try:
            yield cls(engine, config, clock or Clock(), new_secret)
        except DATABASE_ERRORS as error:
            raise unusable(config.bot.database, error) from None
        finally:
            await engine.dispose()

    @property
    def is_busy(self) -> bool:
        return self._one_at_a_time.locked()

    async def run(
        self, job: Callable[Concatenate[Work, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job in one transaction: all of it happens, or none."""

        def with_work(db: Session) -> T:
            db.connection()  # any wait for another process is over before the clock is read
            return job(Work(db, self.config, self.clock.now(), self._new_secret), *args, **kwargs)

        session = AsyncSession(self.engine, expire_on_commit=False)
        async with self._one_at_a_time, session, session.begin():
            return await session.run_sync(with_work)
