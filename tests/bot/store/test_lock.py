import asyncio
import signal
from contextlib import AsyncExitStack

import pytest

from bot.clock import Clock
from bot.commands.host.health import health
from bot.daemon.main import Daemon
from bot.errors import Outage
from bot.mail.retries import RetryDelays
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.store.database import DATABASE_ERRORS
from bot.store.lock import SoleDaemon
from bot.store.work import Store, Work
from tests.support.command import buzzpost, start
from tests.support.fault_studio import eventually
from tests.support.postgres import on_postgres, on_sqlite
from tests.support.stores import write_config

READING, WAITING = "Buzzpost is reading", "Waiting to take over"


@pytest.fixture
async def run_daemon(tmp_path, database_url):
    """Starts `buzzpost run`, and waits for it to say something."""
    processes = []

    async def run(until):
        processes.append(await start("run", cwd=tmp_path))
        await says(processes[-1], until)
        return processes[-1]

    async with MailServer(Clock()) as server:
        for address in (BOT, HOST, LIST):
            await server.add_user(address.addr_spec)
        write_config(tmp_path, database_url, server)
        yield run
        for process in processes:
            if process.returncode is None:
                process.kill()
            await process.communicate()


async def says(process, words):
    line = await asyncio.wait_for(process.stderr.readline(), 120)
    assert words in line.decode()


@on_sqlite
@pytest.mark.slow
async def test_a_second_daemon_refuses_to_start_until_the_first_is_killed(run_daemon, tmp_path):
    first = await run_daemon(READING)
    code, said = await buzzpost("run", cwd=tmp_path)
    assert code == 1 and "Another Buzzpost is running" in said and len(said.splitlines()) == 1
    first.kill()
    await first.wait()
    assert (tmp_path / "buzzpost.db.lock").stat().st_mode & 0o777 == 0o600
    await run_daemon(READING)


@on_postgres
async def test_a_second_daemon_waits_and_takes_over_when_the_first_is_killed(run_daemon):
    first = await run_daemon(READING)
    second, third = await run_daemon(WAITING), await run_daemon(WAITING)
    third.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(third.communicate(), 60) == (b"", b"") and third.returncode == 0
    first.kill()
    await says(second, "taking over")
    await says(second, READING)
    second.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(second.wait(), 60) == 0


@pytest.fixture
async def turns(bare_store):
    """For each daemon that the lock's holder starts, the event that tells it to stop."""
    started = asyncio.Queue()

    class Idler:
        def __init__(self, store):
            self.stopped = asyncio.Event()
            self.stop = self.stopped.set

        async def run(self):
            started.put_nowait(self.stopped)
            await self.stopped.wait()

    sole = SoleDaemon(bare_store, Idler)
    running = asyncio.create_task(sole.run())
    yield started
    sole.stop()
    await asyncio.wait_for(running, 60)


@on_postgres
async def test_a_daemon_that_loses_its_lock_stops_acting(bare_store, turns, postgres):
    url = bare_store.config.bot.database
    holder = "FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE datname = current_database()"
    async with asyncio.timeout(60), AsyncExitStack() as stack:
        shell = stack.enter_context(Store.open(bare_store.config))
        stopped = await turns.get()
        await bare_store.run(Work.remember, "while held", done=True)
        postgres.execute(url, f"SELECT pg_terminate_backend(pid, 9000) {holder} AND objsubid = 1")
        with pytest.raises(DATABASE_ERRORS, match="lost its lock"):
            await bare_store.run(Work.remember, "after", done=True)
        await stopped.wait()
        assert await shell.run(Work.recall, "while held")
        assert not await shell.run(Work.recall, "after")


@on_postgres
async def test_the_daemon_resumes_after_the_server_restarts(bare_store, turns, postgres):
    async with asyncio.timeout(60):
        stopped = await turns.get()
        try:
            postgres.down()
            await stopped.wait()
        finally:
            postgres.up()
        assert not (await turns.get()).is_set()
        assert await bare_store.run(Work.recall, "anything") == {}


@on_postgres
async def test_only_the_first_start_gives_up(tmp_path, database_url, postgres, caplog):
    """The mail server is down, and the database restarts under a daemon and its standby."""
    caplog.set_level("INFO", "buzzpost")

    def sole(store):
        return SoleDaemon(store, lambda store: Daemon(store, RetryDelays(after_outage=0.05)))

    def logged(words, times=1):
        return eventually(lambda: any(t.done() for t in tasks) or caplog.text.count(words) >= times)

    async with MailServer(Clock()) as server:
        for address in (BOT, HOST, LIST):
            await server.add_user(address.addr_spec)
        config = write_config(tmp_path, database_url, server)
        with Store.open(config) as one, Store.open(config) as other:
            pair = [sole(one), sole(other)]
            tasks = [asyncio.create_task(each.run()) for each in pair]
            await logged(READING)
            await server.stop()
            try:
                await asyncio.to_thread(postgres.down)
                await logged("Waiting for it", 2)
            finally:
                await asyncio.to_thread(postgres.up)
            await logged("taking over")
            await eventually(lambda: "imap.port" in caplog.text.rpartition("taking over")[2])
            await server.start()
            await logged(READING, 2)
            assert not any(task.done() for task in tasks)
            with Store.open(config) as shell:

                async def is_healthy():
                    return (await shell.run(health))["healthy"]

                await eventually(is_healthy)
            for each in pair:
                each.stop()
            await asyncio.wait_for(asyncio.gather(*tasks), 60)
            await server.stop()
            with pytest.raises(Outage):
                await sole(one).run()
