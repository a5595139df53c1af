"""A database in a file."""

import fcntl
import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext

from bot.errors import UserError
from bot.store.faults import sort_errors

_LOCK_WAIT_SECONDS = 30
_MARK_AS_BACKUP = "PRAGMA user_version = 1"
_IS_FRESH_FROM_VACUUM = """
    SELECT journal_mode != 'wal' AND schema_version > (
        SELECT count(*) FROM sqlite_master WHERE name NOT LIKE 'sqlite%'
    ) FROM pragma_journal_mode, pragma_schema_version
"""
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON")
_OUTAGE_NAMES = "BUSY LOCKED PROTOCOL FULL IOERR NOMEM READONLY PERM CANTOPEN CORRUPT NOTADB"
_OUTAGES = {getattr(sqlite3, f"SQLITE_{name}") for name in _OUTAGE_NAMES.split()}


class SqliteFile:
    advice = "Check bot.database in the config, and that its folder is writable and has room."

    def __init__(self, url: str) -> None:
        self.name = url.removeprefix("sqlite:///")
        self.path = Path(self.name).resolve()  # SQLite puts its side files beside a link's target
        self.files = [self.beside(end) for end in ("", "-wal", "-shm", "-journal", ".lock")]

    def beside(self, ending: str) -> Path:
        return Path(f"{self.path}{ending}")

    def engine(self, *, migrating: bool = False) -> Engine:
        """A migration rebuilds a table by dropping it, which foreign keys would act on."""
        engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": _LOCK_WAIT_SECONDS},
            hide_parameters=True,  # they hold tokens and secrets
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _record: object) -> None:
            connection.isolation_level = None  # _begin says BEGIN, which also makes savepoints work
            for pragma in (*_PRAGMAS, f"foreign_keys = {not migrating}"):
                connection.execute(f"PRAGMA {pragma}").close()

        event.listen(engine, "begin", _begin)
        sort_errors(engine, _is_outage)
        return engine

    def make_private(self) -> None:
        """Creates the file if need be. SQLite gives new side files the same mode."""
        if not self.path.exists():
            self.path.touch(mode=0o600)
        for file in self.files:
            try:
                if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                    file.chmod(mode & 0o700)
            except FileNotFoundError:
                continue  # another process has just closed the database
            except PermissionError:
                logging.getLogger("buzzpost").warning("Others can read %s. Use chmod 600.", file)

    def peek_at_revision(self) -> str | None:
        """Read-only, since even an idle connection of the usual kind rewrites the file."""
        with suppress(sqlite3.Error), self._connect("ro") as db:
            return next((row[0] for row in db.execute("SELECT * FROM alembic_version")), None)
        return None  # it is new, or opening it in earnest will say what is wrong

    def copy_to(self, empty_file: Path) -> None:
        """One snapshot, taken without holding up any writer."""
        if not self.path.exists():
            raise UserError(f"There is no database at {self.name} yet. Check bot.database.")
        try:
            with self._connect("rw") as db:
                db.execute("VACUUM INTO ?", [str(empty_file)])
            with closing(sqlite3.connect(empty_file)) as copy:
                copy.execute(_MARK_AS_BACKUP)
        except sqlite3.Error as error:
            raise UserError(f"Cannot back up {self.name}: {error}.") from None

    def mark_if_an_old_backup(self) -> None:
        """Those of 0.1.0 have no mark, but VACUUM INTO leaves its own, until we set WAL mode.

        It counts one change of schema more than it took to create the tables and indexes.
        """
        if self.peek_at_revision() == "0001":
            with suppress(sqlite3.Error), self._connect("rw") as db:  # opening it will say why
                if db.execute(_IS_FRESH_FROM_VACUUM).fetchone()[0]:
                    db.execute(_MARK_AS_BACKUP)

    def was_restored(self, connection: Connection) -> bool:
        return bool(connection.exec_driver_sql("PRAGMA user_version").scalar())

    def mark_as_live(self, connection: Connection) -> None:
        if self.was_restored(connection):
            connection.exec_driver_sql("PRAGMA user_version = 0")

    @contextmanager
    def daemon_lock(self) -> Iterator[bool]:
        """Whether we have it. The kernel lets go when its holder dies, so the file may stay."""
        with ExitStack() as stack:
            try:
                descriptor = os.open(self.beside(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
                stack.callback(os.close, descriptor)
                with suppress(PermissionError):  # under sudo, leave it to the database's owner
                    os.fchown(descriptor, self.path.stat().st_uid, -1)
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                ours = True
            except BlockingIOError:
                ours = False
            except OSError as error:
                raise UserError(
                    f"Cannot lock {self.name}: {error.strerror}. {self.advice}"
                ) from None
            yield ours

    def _connect(self, mode: str) -> closing[sqlite3.Connection]:
        uri = f"{self.path.as_uri()}?mode={mode}"
        return closing(sqlite3.connect(uri, uri=True, timeout=_LOCK_WAIT_SECONDS))


def _begin(connection: Connection) -> None:
    """Take the write lock before reading, or two writers lose each other's updates."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _is_outage(context: ExceptionContext) -> bool:
    extended_code = getattr(context.original_exception, "sqlite_errorcode", 0)
    return extended_code & 0xFF in _OUTAGES
