import sqlite3
import traceback
from contextlib import closing

import pytest
from sqlalchemy import insert, text
from sqlalchemy.exc import DBAPIError

from bot.errors import UserError
from bot.store import sqlite
from bot.store.database import DATABASE_ERRORS, open_database
from bot.store.models import Memo, Token
from bot.store.work import Store, Work
from tests.support.postgres import on_both, on_postgres, on_sqlite


def execute(work, *statements):
    """In a savepoint, as a mail is handled."""
    with work.db.begin_nested():
        for statement in statements:
            work.db.execute(text(statement) if isinstance(statement, str) else statement)


@on_both
async def test_a_bug_in_a_query_is_not_waited_out_and_shows_no_secret(bare_store):
    secret = "abcdefgh2345"
    token = insert(Token).values(token=secret, role="desk", issued_at=bare_store.clock.now())
    for bug in (
        ["SELECT nothing_such FROM memos"],
        ["SELEKT 1"],
        [f"SELECT {', '.join('1' * 3000)}"],
        [token, token],
        [token.values(role=None)],
    ):
        with pytest.raises(DBAPIError) as raised:
            await bare_store.run(execute, *bug)
        assert not isinstance(raised.value, DATABASE_ERRORS)
        assert secret not in "".join(traceback.format_exception(raised.value))


@on_sqlite
@pytest.mark.parametrize("statement", ["flush", "insert"])
async def test_a_full_file_is_waited_out(bare_store, statement):
    def fill(work):
        execute(work, "PRAGMA max_page_count = 1")
        with work.db.begin_nested():
            if statement == "insert":
                work.db.execute(insert(Memo).values(key="big", value={"text": "x" * 100_000}))
            work.remember("big", text="x" * 100_000)

    with pytest.raises(DATABASE_ERRORS, match="disk is full"):
        await bare_store.run(fill)
    await bare_store.run(execute, "PRAGMA max_page_count = 100000")
    assert await bare_store.run(Work.recall, "big") == {}


@on_sqlite
async def test_a_locked_file_is_waited_out_or_in_the_shell_named(bare_store, monkeypatch):
    monkeypatch.setattr(sqlite, "_LOCK_WAIT_SECONDS", 0)
    with (
        closing(sqlite3.connect(bare_store.engine.url.database)) as other,
        pytest.raises(UserError, match=r"buzzpost\.db: database is locked"),
        Store.open(bare_store.config) as store,
    ):
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(DATABASE_ERRORS):
            await store.run(Work.recall, "anything")
        await store.run(Work.recall, "anything")


@on_postgres
async def test_a_server_that_is_full_read_only_or_slow_is_waited_out(bare_store):
    for outage in (
        ["DO $$ BEGIN RAISE disk_full; END $$"],
        ["DO $$ BEGIN RAISE io_error; END $$"],
        ["SET TRANSACTION READ ONLY", "DELETE FROM memos"],
        ["SET LOCAL statement_timeout = 1", "SELECT pg_sleep(60)"],
        ["SELECT pg_terminate_backend(pg_backend_pid())"],
    ):
        with pytest.raises(DATABASE_ERRORS):
            await bare_store.run(execute, *outage)
        assert await bare_store.run(Work.recall, "anything") == {}


@on_postgres
async def test_a_server_that_stops_is_waited_out(bare_store, postgres):
    def interrupted(work):
        with work.db.begin_nested():
            work.add(Memo(key="half", value={"done": True}))
            postgres.down()

    try:
        with pytest.raises(DATABASE_ERRORS):
            await bare_store.run(interrupted)
        with pytest.raises(DATABASE_ERRORS, match="refused"):
            await bare_store.run(Work.recall, "half")
    finally:
        postgres.up()
    assert await bare_store.run(Work.recall, "half") == {}


@pytest.mark.servers
async def test_a_login_that_fails_is_explained_without_the_password(postgres):
    for url, cause in {
        postgres.url("postgres").replace("fish", "fist"): "password authentication failed",
        postgres.url("absent"): "does not exist",
        postgres.new_database("ENCODING LATIN1 TEMPLATE template0"): "Create it as UTF8",
    }.items():
        with pytest.raises(UserError, match=cause) as raised:
            open_database(url)
        assert "Sword" not in "".join(traceback.format_exception(raised.value))
