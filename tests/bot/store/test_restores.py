"""A restored database is noticed, and no other."""

import gzip
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, text

from bot.store.backup import write_backup
from bot.store.database import database_at
from bot.store.models import Memo
from bot.store.restores import is_recovering
from bot.store.work import Store, Work
from tests.bot.store.test_backup import restore
from tests.support.paths import ROOT
from tests.support.postgres import on_both, on_postgres
from tests.support.stores import write_config

SAVED = ROOT / "tests/saved/0.1.0/database.sql.gz"


async def is_noticed(folder, url):
    """And then forgets it, as recovery does."""
    with Store.open(write_config(folder, url)) as store:
        noticed = await store.run(is_recovering)
        await store.run(Work.remember, "restore", stage="done")
        return noticed


@on_both
async def test_a_backup_is_noticed_once_each_time_that_it_is_restored(
    request, tmp_path, database_url
):
    assert not await is_noticed(tmp_path, database_url)
    write_backup(database_at(database_url), tmp_path / "copy")
    assert not await is_noticed(tmp_path, database_url)
    for _ in range(2):
        url = restore(request, tmp_path / "copy", database_url)
        assert [await is_noticed(tmp_path, url) for _ in range(2)] == [True, False]


@pytest.fixture
def old_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(gzip.decompress(SAVED.read_bytes()).decode())
        db.execute("PRAGMA journal_mode = WAL")
    return tmp_path / "old.db"


async def test_the_copy_from_before_an_upgrade_is_noticed(tmp_path, old_file):
    assert not await is_noticed(tmp_path, f"sqlite:///{old_file}")
    shutil.copyfile(f"{old_file}.0001.backup", old_file)
    assert await is_noticed(tmp_path, f"sqlite:///{old_file}")


async def test_a_backup_that_the_first_release_made_is_noticed(tmp_path, old_file):
    with closing(sqlite3.connect(old_file)) as db:
        db.execute("VACUUM INTO ?", [str(tmp_path / "copy")])
    assert await is_noticed(tmp_path, f"sqlite:///{tmp_path}/copy")


@on_postgres
async def test_a_dump_from_before_the_mark_is_noticed(request, bare_store, tmp_path, database_url):
    for key in ("first_start", "smtp"):
        await bare_store.run(Work.remember, key)
    await bare_store.run(lambda work: work.db.execute(delete(Memo).filter_by(key="home")))
    write_backup(database_at(database_url), tmp_path / "copy")
    assert not await is_noticed(tmp_path, database_url)
    assert await is_noticed(tmp_path, restore(request, tmp_path / "copy", database_url))


@on_postgres
async def test_upkeep_is_not_taken_for_a_restore(bare_store, tmp_path, database_url):
    with bare_store.engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        connection.execute(text("VACUUM (FULL, FREEZE) memos"))
    assert not await is_noticed(tmp_path, database_url)
