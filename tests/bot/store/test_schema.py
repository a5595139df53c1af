import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, select, text

from bot.errors import UserError
from bot.store import schema
from bot.store.database import open_database
from bot.store.lock import SoleDaemon
from bot.store.models import Alias, Base, Person
from bot.store.work import Store, Work
from tests.support.postgres import on_both, on_sqlite
from tests.support.stores import write_config

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("people", recreate=rebuild) as people:
        people.add_column(sa.Column("motto", sa.Text()))
    {last_line}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(last_line=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        source = NEXT_MIGRATION.format(head=schema.revisions()[-1], last_line=last_line)
        (folder / "versions/9000_mottos.py").write_text(source)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


def has_mottos(work):
    return "motto" in [c["name"] for c in inspect(work.db.connection()).get_columns("people")]


@on_both
async def test_migrations_and_models_agree(bare_store):
    def differences(work):
        def is_made_here(_, name, *__):
            return name != "ix_questions_themes" or work.db.bind.dialect.name == "sqlite"

        options = {"include_object": is_made_here}
        context = MigrationContext.configure(work.db.connection(), opts=options)
        return compare_metadata(context, Base.metadata)

    assert await bare_store.run(differences) == []


def test_the_names_of_the_migrations_give_their_order():
    newest_first = ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()
    assert schema.revisions() == [script.revision for script in newest_first][::-1]


@on_both
async def test_an_upgrade_keeps_every_row_and_backs_sqlite_up_first(
    bare_store, next_release, tmp_path, database_url
):
    ann, old = Person(address="ann@example.org", name="Ann"), schema.revisions()[-1]
    await bare_store.run(Work.add, Alias(address="ann@example.com", person=ann))
    next_release()
    with Store.open(bare_store.config) as store:
        assert await store.run(has_mottos)
        assert await store.run(lambda work: work.db.scalar(select(Alias)).person.name) == "Ann"
    if database_url.startswith("sqlite"):
        copy = tmp_path / f"buzzpost.db.{old}.backup"
        assert copy.stat().st_mode & 0o777 == 0o600
        with closing(sqlite3.connect(copy)) as db:
            assert db.execute("SELECT * FROM alembic_version").fetchall() == [(old,)]
            assert db.execute("SELECT name FROM people").fetchall() == [("Ann",)]


@on_both
async def test_an_upgrade_that_fails_changes_nothing(bare_store, next_release):
    next_release('op.execute("SELECT * FROM nowhere")')
    with pytest.raises(UserError, match="nowhere"):
        open_database(bare_store.config.bot.database)
    assert not await bare_store.run(has_mottos)


@on_sqlite
async def test_there_is_no_upgrade_without_its_backup(bare_store, next_release, tmp_path):
    (tmp_path / f"buzzpost.db.{schema.revisions()[-1]}.backup").mkdir()
    next_release()
    with pytest.raises(UserError, match="not a plain file"):
        open_database(bare_store.config.bot.database)
    assert not await bare_store.run(has_mottos)


@on_both
async def test_there_is_no_upgrade_under_a_running_daemon(bare_store, next_release):
    class Old:
        def __init__(self, store):
            self.stop = lambda: None

        async def run(self):
            next_release()
            open_database(bare_store.config.bot.database)

    with pytest.raises(UserError, match="Stop that daemon first"):
        await asyncio.wait_for(SoleDaemon(bare_store, Old).run(), 60)
    assert not await bare_store.run(has_mottos)


@on_both
async def test_a_newer_database_is_refused(bare_store):
    newer = text("UPDATE alembic_version SET version_num = '9999' RETURNING version_num")
    await bare_store.run(lambda work: work.db.scalar(newer))
    with pytest.raises(UserError, match="newer Buzzpost"):
        open_database(bare_store.config.bot.database)


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_newer_file_keeps_its_bytes(tmp_path, journal):
    """As a killed daemon leaves it, with changes still in its log, or as a backup restores it."""
    live, left = tmp_path / "live", tmp_path / "odd? 100%"
    live.mkdir()
    (open_database(f"sqlite:///{live}/b.db")).dispose()
    with closing(sqlite3.connect(live / "b.db", isolation_level=None)) as db:
        db.execute(f"PRAGMA journal_mode = {journal}")
        db.execute("UPDATE alembic_version SET version_num = '9999'")
        shutil.copytree(live, left, ignore=shutil.ignore_patterns("*-shm"))
    before = {path: path.read_bytes() for path in left.iterdir()}
    with pytest.raises(UserError, match="newer Buzzpost"):
        open_database(f"sqlite:///{left}/b.db")
    assert {path: path.read_bytes() for path in before} == before


@on_both
async def test_commands_that_start_together_create_it_once(tmp_path, database_url):
    config = write_config(tmp_path, database_url)

    def command():
        with Store.open(config) as store:
            return store.transact(has_mottos)

    assert await asyncio.gather(*(asyncio.to_thread(command) for _ in range(3))) == [False] * 3


@on_sqlite
async def test_a_current_database_opens_without_alembic(bare_store, monkeypatch):
    monkeypatch.setitem(sys.modules, "alembic", None)
    with Store.open(bare_store.config) as store:
        assert await store.run(Work.recall, "anything") == {}
