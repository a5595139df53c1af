"""Spares each test the cost of a new database: its migrations, and compiling its statements."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import Engine, event
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite

from bot.store.database import make_current
from bot.store.sqlite import SqliteFile


def create_tables(url):
    """Copies a database that was migrated once. One that exists, or is on PostgreSQL, is left."""
    if url.startswith("sqlite:") and not (path := SqliteFile(url).path).exists():
        path.touch(mode=0o600)
        path.write_bytes(_migrated())


@cache
def _migrated():
    with TemporaryDirectory() as folder:
        path = Path(folder, "empty.db")
        make_current(SqliteFile(f"sqlite:///{path}"))
        return path.read_bytes()


@pytest.fixture(scope="session", autouse=True)
def shared_statement_cache():
    """SQLAlchemy keeps a cache for each engine, keyed by that engine's own dialect object."""
    compiled = {}

    def share(connection):
        if connection.dialect.name == "sqlite":
            connection.execution_options(compiled_cache=compiled)

    event.listen(Engine, "engine_connect", share)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SQLiteDialect_pysqlite, "__eq__", lambda a, b: type(a) is type(b))
        patch.setattr(SQLiteDialect_pysqlite, "__hash__", lambda _: 0)
        yield
    event.remove(Engine, "engine_connect", share)
