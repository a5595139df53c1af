"""A database on a PostgreSQL server, by way of psycopg. No message here holds the password."""

import os
import subprocess
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import OperationalError

from bot.errors import UserError
from bot.store.faults import sort_errors

WRITER_LOCK, DAEMON_LOCK = int.from_bytes(b"buzz:txn"), int.from_bytes(b"buzz:run")
"""Advisory locks, which PostgreSQL keeps apart by database."""

# Each end notices within about half a minute that the other has vanished.
_CLIENT_DEFAULTS = {
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
    "fallback_application_name": "buzzpost",
    "client_encoding": "utf8",
}
_SESSION_SETTINGS = (
    "lock_timeout = '30s'",
    "tcp_keepalives_idle = 20",
    "tcp_keepalives_interval = 5",
    "tcp_keepalives_count = 3",
    "tcp_user_timeout = '35s'",
)
_OUTAGES = (
    "08",  # the connection
    "25006",  # read-only, as after a failover
    "28",  # the login
    "40",  # a deadlock
    "42501",  # a privilege has been taken away
    "53",  # out of disk, memory or connections
    "55P03",  # a lock was held too long
    "57",  # shutting down, starting up, or cancelled
    "58",  # the server's own I/O
    "XX001",  # damaged data
    "XX002",  # a damaged index
)
# A dump cannot be marked, so the live database is. One memo names its own table and the
# transaction that wrote it, and any restore writes it anew, in another.
_MARK_AS_LIVE = text("""
    INSERT INTO memos (key, value) VALUES ('home', json_build_object(
        'written', concat('memos'::regclass::oid, '/', pg_current_xact_id()::xid)
    )) ON CONFLICT (key) DO UPDATE SET value = excluded.value
""")
_HAS_MOVED = text(
    "SELECT value->>'written' != concat(tableoid, '/', xmin) FROM memos WHERE key = 'home'"
)
# 0.1.0 had no such memo. But it wrote "first_start" alone, and a restore writes all at once.
_WRITTEN_AT_ONCE = text("""
    SELECT count(*) > 1 FROM memos WHERE xmin = (SELECT xmin FROM memos WHERE key = 'first_start')
""")


class PostgresServer:
    advice = "Check bot.database in the config, and that the server is up and has room."

    def __init__(self, url: str) -> None:
        try:
            from psycopg import ProgrammingError
            from psycopg.conninfo import conninfo_to_dict
        except ImportError:
            raise UserError(
                "PostgreSQL needs a driver. In Buzzpost's clone, run: pip install '.[postgresql]'"
            ) from None
        try:
            self._login = {key: str(value) for key, value in conninfo_to_dict(url).items()}
        except ProgrammingError:  # its message quotes the URL
            raise UserError(
                "PostgreSQL cannot read bot.database. Check its options, and write any % or "
                "space in the password as %25 or %20."
            ) from None
        self.name = f"{self._login.get('dbname', '')} on {self._login.get('host', 'this machine')}"

    def engine(self) -> Engine:
        engine = create_engine(
            URL.create("postgresql+psycopg", database=self._login.get("dbname")),
            connect_args=_CLIENT_DEFAULTS | self._login,
            isolation_level="READ COMMITTED",  # a snapshot would date from before _begin's wait
            hide_parameters=True,  # they hold tokens and secrets
            pool_pre_ping=True,
        )
        event.listen(engine, "connect", self._configure)
        event.listen(engine, "begin", _begin)
        event.listen(engine, "before_cursor_execute", _without_nuls, retval=True)
        sort_errors(engine, _is_outage)
        return engine

    def copy_to(self, empty_file: Path) -> None:
        from psycopg.conninfo import make_conninfo

        # Anyone on the machine can read a command line, but not an environment.
        public = {key: value for key, value in self._login.items() if "password" not in key}
        secret = {"PGPASSWORD": self._login["password"]} if "password" in self._login else {}
        source = make_conninfo("", **_CLIENT_DEFAULTS | public)
        try:
            dumped = subprocess.run(
                ["pg_dump", "--format=custom", "--no-password", "-f", empty_file, "-d", source],
                env=os.environ | secret,
                capture_output=True,
                text=True,
            )
        except FileNotFoundError:
            raise UserError("There is no pg_dump. Install PostgreSQL's client programs.") from None
        if dumped.returncode:
            raise UserError(f"Cannot back up {self.name}: {' '.join(dumped.stderr.split())}")

    def was_restored(self, connection: Connection) -> bool:
        if not inspect(connection).has_table("memos"):
            return False
        moved = connection.scalar(_HAS_MOVED)
        return bool(connection.scalar(_WRITTEN_AT_ONCE) if moved is None else moved)

    def mark_as_live(self, connection: Connection) -> None:
        if connection.scalar(_HAS_MOVED) is not False:
            connection.execute(_MARK_AS_LIVE)

    def _configure(self, connection: Any, _record: object) -> None:
        if connection.info.parameter_status("server_encoding") != "UTF8":
            raise UserError(f"The database {self.name} cannot hold all text. Create it as UTF8.")
        connection.execute("; ".join(f"SET {setting}" for setting in _SESSION_SETTINGS))
        connection.commit()


def _begin(connection: Connection) -> None:
    """One transaction at a time across all processes, as on SQLite. Ids then rise in order too."""
    if connection.get_execution_options().get("isolation_level") != "AUTOCOMMIT":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITER_LOCK})")


def _without_nuls(
    _connection: Connection, _cursor: object, statement: str, parameters: Any, *_: object
) -> tuple[str, Any]:
    """Mail may hold a NUL, and PostgreSQL's text may not. JSON escapes it, and bytes keep it."""

    def cleaned(value: Any) -> Any:
        return value.replace("\0", "\N{REPLACEMENT CHARACTER}") if isinstance(value, str) else value

    if isinstance(parameters, dict):
        return statement, {name: cleaned(value) for name, value in parameters.items()}
    return statement, [{name: cleaned(value) for name, value in row.items()} for row in parameters]


def _is_outage(context: ExceptionContext) -> bool:
    if state := getattr(context.original_exception, "sqlstate", None):
        return str(state).startswith(_OUTAGES)
    return isinstance(context.sqlalchemy_exception, OperationalError)  # no server answered
