"""A throw-away PostgreSQL on 127.0.0.1, and the fixtures that put a test's database on it.

Needs Debian's postgresql. It sorts text as American English does, unlike SQLite.
"""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

PASSWORD = "Swordfish@/ 100%"


class Postgres:
    def __init__(self):
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        if not found:
            pytest.fail("These tests need PostgreSQL: apt-get install postgresql", pytrace=False)
        self.programs = found[-1]
        self._user = "postgres" if os.geteuid() == 0 else None  # the server refuses to be root
        self.dir = Path(tempfile.mkdtemp(prefix="postgres-", dir="/tmp"))
        shutil.chown(self.dir, self._user or os.geteuid())
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self._numbers = count(1)

    def create(self):
        (self.dir / "password").write_text(PASSWORD)
        (self.dir / "password").chmod(0o644)
        self._run(
            *"initdb -D data -U dealer --pwfile password -A scram-sha-256 --no-sync".split(),
            *"-E UTF8 --locale C --locale-provider icu --icu-locale en-US".split(),
        )

    def up(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -F -c shared_buffers=16MB -c jit=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def down(self):
        if (self.dir / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def url(self, name):
        return f"postgresql://dealer:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"show{next(self._numbers)}"
        self.execute(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def execute(self, url, statement):
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *args):
        command = [self.programs / program, *args]
        done = subprocess.run(
            command, cwd=self.dir, user=self._user, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running_postgres():
    server = Postgres()
    try:
        server.create()
        server.up()
        yield server
    finally:
        server.down()
        shutil.rmtree(server.dir)


@pytest.fixture(scope="session")
def postgres():
    """Shared, so leave it up."""
    with running_postgres() as server:
        yield server


@pytest.fixture
def database_url(request, tmp_path):
    """SQLite, but for a test marked `on_postgres` or `on_both`, or with `pytest --postgres`."""
    if (
        getattr(request, "param", "postgresql" if request.config.option.postgres else "")
        == "postgresql"
    ):
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/buzzpost.db"


@pytest.fixture(autouse=True)
def green_rooms_on_postgres(request):
    if request.config.option.postgres:
        server, patch = map(request.getfixturevalue, ("postgres", "monkeypatch"))
        patch.setattr("tests.support.green_room.new_database", server.new_database)


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="put seasons and green rooms on PostgreSQL"
    )


_POSTGRESQL = pytest.param("postgresql", marks=pytest.mark.servers)
on_postgres = pytest.mark.parametrize("database_url", [_POSTGRESQL], indirect=True)
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_both = pytest.mark.parametrize("database_url", ["sqlite", _POSTGRESQL], indirect=True)
slow_on_both = pytest.mark.parametrize(
    "database_url", [pytest.param("sqlite", marks=pytest.mark.slow), _POSTGRESQL], indirect=True
)
