"""Brings a database up to this release's schema. Alembic is imported only if it has work to do."""

import logging
from importlib.resources import files
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.errors import UserError
from bot.store.backup import write_backup
from bot.store.postgres import DAEMON_LOCK, PostgresServer
from bot.store.sqlite import SqliteFile

MIGRATIONS = Path(str(files("bot.migrations")))


def revisions() -> list[str]:
    """Oldest first. A migration's file is named for its revision, as in 0001_first_schema.py."""
    return sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def refuse_if_newer(revision: str | None, name: str) -> None:
    if revision is not None and revision not in revisions():
        raise UserError(
            f"Cannot use the database {name}: a newer Buzzpost wrote it. Upgrade Buzzpost."
        )


def upgrade(connection: Connection, database: SqliteFile | PostgresServer) -> None:
    """In the caller's transaction, so that it happens once, and wholly or not at all."""
    revision = _revision_of(connection)
    refuse_if_newer(revision, database.name)
    if revision == revisions()[-1]:
        return
    if revision is not None:
        _prepare(connection, database, revision)
    _migrate(connection)


def _revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _prepare(connection: Connection, database: SqliteFile | PostgresServer, revision: str) -> None:
    if _daemon_is_running(connection, database):
        raise UserError(
            f"The database {database.name} needs an upgrade, and an older Buzzpost is running "
            "on it. Stop that daemon first."
        )
    if isinstance(database, SqliteFile):
        copy = database.beside(f".{revision}.backup")
        write_backup(database, copy)
        logging.getLogger("buzzpost").warning("Upgrading the database. The old one is %s.", copy)


def _daemon_is_running(connection: Connection, database: SqliteFile | PostgresServer) -> bool:
    if isinstance(database, PostgresServer):
        return not connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({DAEMON_LOCK})"))
    with database.daemon_lock() as ours:
        return not ours


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
