import asyncio
import os
import sys
import threading
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import literal, select

from bot.errors import UserError
from bot.mail.message import Incoming
from bot.questions.bank import themes
from bot.store.database import open_database
from bot.store.models import BankRow, InboxRow, Memo, Person, Token
from bot.store.work import Store, Work
from rules.engine.questions import Question
from tests.support.bank import add_question
from tests.support.command import at_the_shell
from tests.support.green_room import green_room
from tests.support.postgres import on_both, on_sqlite
from tests.support.stores import write_config


def only(work, column):
    return work.db.scalars(select(column)).one()


@on_both
async def test_two_writers_lose_no_update(bare_store):
    def count(work):
        work.remember("count", n=(work.recall("count") or {"n": 0})["n"] + 1)

    with Store.open(bare_store.config) as other:
        await asyncio.gather(*(store.run(count) for store in (bare_store, other) * 25))
    assert await bare_store.run(Work.recall, "count") == {"n": 50}


@on_both
async def test_a_job_that_fails_leaves_nothing(bare_store):
    def fail(work):
        work.add(Memo(key="half", value={"done": True}))
        raise LookupError

    with pytest.raises(LookupError):
        await bare_store.run(fail)
    assert await bare_store.run(Work.recall, "half") == {}


@on_both
async def test_a_cancelled_job_is_waited_for_and_leaves_nothing(bare_store):
    begun, may_end, ran = threading.Event(), threading.Event(), []

    def job(work, key):
        begun.set()
        may_end.wait(60)
        work.add(Memo(key=key, value={"done": True}))
        ran.append(key)

    tasks = [asyncio.create_task(bare_store.run(job, key)) for key in ("begun", "in line")]
    await asyncio.to_thread(begun.wait, 60)
    for task in tasks:
        task.cancel()
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    may_end.set()
    assert done == {tasks[1]}
    with pytest.raises(asyncio.CancelledError):
        await tasks[0]
    assert ran == ["begun"]
    assert await bare_store.run(Work.recall, "begun") == {}


@on_both
async def test_a_time_keeps_its_moment(bare_store):
    noon = datetime(2030, 7, 1, 12, 0, 0, 123456, tzinfo=ZoneInfo("Asia/Tokyo"))
    await bare_store.run(Work.add, Token(token="t", role="public", issued_at=noon))
    assert await bare_store.run(only, Token.issued_at) == noon


@on_both
async def test_json_comes_back_as_it_went_in(bare_store):
    value = {"z": "a\0b ♠ \ud800", "a": [10**30, 0.1, 1.0, None], "m": {"2": 1, "10": 2}}
    await bare_store.run(Work.remember, "odd", **value)
    assert repr(await bare_store.run(Work.recall, "odd")) == repr(value)


@on_both
async def test_a_nul_can_be_stored_and_looked_for(bare_store):
    def store_and_find(work):
        work.db.add_all(Person(address=f"{n}@example.org", name=f"{n}\0 ♠") for n in "ab")
        return work.db.scalars(select(Person.address).filter_by(name="b\0 ♠")).all()

    assert await bare_store.run(store_and_find) == ["b@example.org"]


@on_both
@pytest.mark.parametrize("labels", [16, 500])
async def test_any_mail_can_be_stored(bare_store, labels):
    random = Random(1)
    domain = ".".join(random.randbytes(31).hex() for _ in range(labels))
    raw, now = f"From: a@{domain}\r\n\r\n".encode() + bytes(range(256)), bare_store.clock.now()
    facts = {"fingerprint": "f", "arrived_at": now, "size": 2**32, "state": "new", "raw": raw}
    await bare_store.run(Work.add, InboxRow(sender=Incoming(raw).sender, **facts))
    assert await bare_store.run(only, InboxRow.raw) == raw
    assert await bare_store.run(only, InboxRow.size) == 2**32


@on_both
async def test_a_large_number_and_a_long_time_are_no_fault(bare_store):
    assert await bare_store.run(lambda work: work.db.get(BankRow, 2**62)) is None
    year = timedelta(days=365, seconds=1)
    assert await bare_store.run(lambda work: work.db.scalar(select(literal(year)))) == year


@on_both
async def test_themes_sort_alike(bare_store):
    for theme in ("apples", "Zoos", "Échecs"):
        await bare_store.run(add_question, Question("text", f"{theme}?", "Yes", theme=theme))
    assert await bare_store.run(themes) == ["Zoos", "apples", "Échecs"]


@on_both
async def test_a_name_is_found_in_any_case(bare_store):
    await bare_store.run(Work.add, Person(address="e@example.org", name="Émile"))
    await at_the_shell(bare_store.config, "ban éMILE")
    await at_the_shell(bare_store.config, "confirm")
    assert await bare_store.run(only, Person.banned)


async def test_a_database_that_cannot_be_used_is_named(tmp_path):
    with pytest.raises(UserError, match="No such file or directory"):
        open_database(f"sqlite:///{tmp_path}/missing/b.db")
    (tmp_path / "notes.db").write_text("not a database " * 100)
    with pytest.raises(UserError, match="not a database"):
        open_database(f"sqlite:///{tmp_path}/notes.db")


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.glob("buzzpost.db*")}


PRIVATE = {f"buzzpost.db{ending}": 0o600 for ending in ("", "-wal", "-shm")}


@on_sqlite
async def test_the_database_and_its_side_files_are_private(tmp_path, database_url):
    usual = os.umask(0)
    try:
        with Store.open(write_config(tmp_path, database_url)) as store:
            await store.run(Work.remember, "secret")
            assert modes(tmp_path) == PRIVATE
    finally:
        os.umask(usual)


@on_sqlite
async def test_a_database_that_others_can_read_is_tightened(bare_store, tmp_path):
    await bare_store.run(Work.remember, "secret")
    for name in PRIVATE:
        (tmp_path / name).chmod(0o664)
    with Store.open(bare_store.config):
        assert modes(tmp_path) == PRIVATE


@pytest.mark.parametrize("scheme", ["postgresql", "postgres", "postgresql+asyncpg"])
def test_a_postgresql_url_is_taken_and_never_shown(tmp_path, scheme):
    config = write_config(tmp_path, f"{scheme}://me:monk%40fish@db:5433/quiz?sslmode=require")
    assert config.bot.database == "postgresql://me:monk%40fish@db:5433/quiz?sslmode=require"
    assert "monk" not in repr(config)


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:monkfish@127.0.0.1/quiz",
        "postgresql://me:monkfish/quiz",
        *(f"postgresql://me:monk{sign}fish@127.0.0.1/quiz" for sign in "@/?#%["),
    ],
)
async def test_a_faulty_url_is_refused_without_being_quoted(tmp_path, url):
    with pytest.raises(UserError, match=r"bot\.database") as refusal:
        open_database(write_config(tmp_path, url).bot.database)
    assert "monk" not in str(refusal.value) and "fish" not in str(refusal.value)


async def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(UserError, match=r"pip install '\.\[postgresql\]'"):
        open_database("postgresql://127.0.0.1/quiz")


async def test_a_memo_that_a_savepoint_made_and_read_goes_with_it(tmp_path):
    def made_and_undone(work):
        with work.db.begin_nested() as attempt:
            assert [work.is_first_today("notice") for _ in range(2)] == [True, False]
            attempt.rollback()
        return work.recall("today")

    async with green_room(tmp_path) as store:
        assert await store.run(made_and_undone) == {}
