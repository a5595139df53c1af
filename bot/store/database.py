"""Opens the database, creating or upgrading it first, and noticing if it was restored."""

import logging

from sqlalchemy import Connection, Engine, delete, func, insert, select
from sqlalchemy.exc import DBAPIError, OperationalError

from bot.errors import Outage, UserError, report
from bot.store import schema
from bot.store.models import Memo, OutboxRow
from bot.store.postgres import PostgresServer
from bot.store.sqlite import SqliteFile

DATABASE_ERRORS = (OperationalError,)
"""The database is at fault, and not what was being done: wait, and try again."""


def report_unless_outage(error: Exception, where: str) -> str:
    """As `report`, for a fault that we carry on past. One of the database's is raised again."""
    if isinstance(error, DATABASE_ERRORS):
        raise error
    return report(error, where)


def database_at(url: str) -> SqliteFile | PostgresServer:
    return SqliteFile(url) if url.startswith("sqlite:") else PostgresServer(url)


def open_database(url: str) -> Engine:
    database = database_at(url)
    try:
        make_current(database)
    except (OSError, DBAPIError) as error:
        raise unusable(url, error) from None
    return database.engine()


def make_current(database: SqliteFile | PostgresServer) -> None:
    if isinstance(database, SqliteFile):
        database.make_private()
        schema.refuse_if_newer(database.peek_at_revision(), database.name)
        database.mark_if_an_old_backup()
        engine = database.engine(migrating=True)
    else:
        engine = database.engine()
    try:
        with engine.begin() as connection:
            restored = database.was_restored(connection)
            schema.upgrade(connection, database)
            if restored:
                _note_restore(connection)
            database.mark_as_live(connection)
    finally:
        engine.dispose()


def _note_restore(connection: Connection) -> None:
    """The memo stops all sending until `bot/intake/recovery/` has done its work."""
    last_queued = connection.scalar(select(func.max(OutboxRow.id))) or 0
    connection.execute(delete(Memo).filter_by(key="restore"))
    noticed = {"stage": "noticed", "owed_through": last_queued}
    connection.execute(insert(Memo).values(key="restore", value=noticed))
    logging.getLogger("buzzpost").warning(
        "This database was restored from a backup. Any open episode goes on as a new take."
    )


def unusable(url: str, error: OSError | DBAPIError) -> UserError:
    database = database_at(url)
    cause = error.strerror if isinstance(error, OSError) else error.orig
    kind = Outage if isinstance(error, DATABASE_ERRORS) else UserError
    return kind(f"Cannot use the database {database.name}: {cause}. {database.advice}")
