import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.fairness.format import as_record
from bot.fairness.record import record_of
from bot.fairness.verify import verify
from bot.store.backup import write_backup
from bot.store.database import database_at
from bot.store.work import Store, Work
from tests.support.command import buzzpost
from tests.support.postgres import PASSWORD, on_both, on_postgres, on_sqlite, slow_on_both
from tests.support.season import ANN, BOB, newest_episode
from tests.support.stores import write_config


def restore(request, copy, url):
    """As docs/running/database.md says, but into a new database."""
    if url.startswith("sqlite"):
        return f"sqlite:///{shutil.copy(copy, copy.with_name('restored.db'))}"
    url = request.getfixturevalue("postgres").new_database()
    subprocess.run(["pg_restore", "--no-owner", "--dbname", url, copy], check=True, timeout=60)
    return url


@slow_on_both
async def test_an_episode_is_backed_up_as_it_runs_restored_and_played_to_its_end(
    request, season, tmp_path, database_url
):
    studio, players = season.studio, (ANN, BOB)
    for player in players:
        await studio.server.add_user(player.addr_spec)
    await season.command(f"open high-survivor with {ANN} and {BOB}")

    async def under_way():
        return (await season.step())[0] >= 2

    await season.play_on(players, until=under_way)
    told = (await season.game()).told
    write_config(tmp_path, database_url)
    code, said = await buzzpost("backup", "copy", cwd=tmp_path)
    assert code == 0, said
    assert (tmp_path / "copy").stat().st_mode & 0o777 == 0o600
    await studio.stop_daemon()

    bot = studio.store.config.bot
    bot = bot.model_copy(update={"database": restore(request, tmp_path / "copy", database_url)})
    config = studio.store.config.model_copy(update={"bot": bot})
    with Store.open(config, studio.clock) as restored:
        season.store = studio.store = restored
        await studio.start_daemon()
        assert (await season.game()).told == told
        await season.play_on(players)
        await studio.stop_daemon()
        verify(as_record(await restored.run(lambda work: record_of(work, newest_episode(work)))))


@on_sqlite
async def test_a_backup_holds_what_is_committed_and_waits_for_no_writer(bare_store, tmp_path):
    def back_up_midway(work):
        work.remember("uncommitted")
        work.db.flush()
        write_backup(database_at(work.config.bot.database), tmp_path / "copy")

    await bare_store.run(Work.remember, "committed")
    await bare_store.run(back_up_midway)
    with closing(sqlite3.connect(tmp_path / "copy")) as db:
        assert db.execute("SELECT key FROM memos").fetchall() == [("committed",)]


@on_sqlite
async def test_a_backup_never_overwrites_the_live_database(bare_store, tmp_path, database_url):
    await bare_store.run(Work.remember, "kept", safe=True)
    (tmp_path / "soft").symlink_to("buzzpost.db")
    (tmp_path / "hard").hardlink_to(tmp_path / "buzzpost.db")
    for name in ("buzzpost.db", "buzzpost.db-wal", "buzzpost.db.lock", "soft", "hard"):
        with pytest.raises(UserError, match="part of the live database"):
            write_backup(database_at(database_url), tmp_path / name)
    assert await bare_store.run(Work.recall, "kept") == {"safe": True}


@on_both
def test_a_backup_that_fails_leaves_the_last_one(tmp_path, database_url):
    (last := tmp_path / "copy").write_text("yesterday")
    with pytest.raises(UserError, match=r"no database|does not exist") as raised:
        write_backup(database_at(f"{database_url}x"), last)
    assert "Sword" not in str(raised.value)
    assert list(tmp_path.iterdir()) == [last] and last.read_text() == "yesterday"
    with pytest.raises(UserError, match="No such file or directory"):
        write_backup(database_at(database_url), tmp_path / "missing/copy")


@on_postgres
def test_the_password_stays_off_the_command_line(tmp_path, database_url, monkeypatch):
    calls, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: calls.append((a, k)) or run(*a, **k))
    write_backup(database_at(database_url), tmp_path / "copy")
    [(command, options)] = calls
    assert "Sword" not in repr(command) and options["env"]["PGPASSWORD"] == PASSWORD


@on_postgres
def test_a_missing_pg_dump_is_named(tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="no pg_dump"):
        write_backup(database_at(database_url), tmp_path / "copy")
