"""The exit codes of the real `buzzpost run --once`, and what happens when runs overlap."""

import asyncio
import signal

import pytest

from bot.clock import Clock
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.studio import BOT, HOST, LIST
from tests.support.command import buzzpost, start
from tests.support.postgres import on_both, on_postgres
from tests.support.stores import write_config

pytestmark = pytest.mark.slow


class SlowServer(MailServer):
    """Holds each mail until it is told to go on."""

    def __init__(self):
        super().__init__(Clock())
        self.has_mail, self.go_on = asyncio.Event(), asyncio.Event()

    async def handle_DATA(self, *args):
        self.has_mail.set()
        await self.go_on.wait()
        return await super().handle_DATA(*args)


@pytest.fixture
async def server(tmp_path, database_url):
    async with asyncio.timeout(200), SlowServer() as server:
        for address in (BOT, HOST, LIST):
            await server.add_user(address.addr_spec)
        write_config(tmp_path, database_url, server)
        yield server
        server.go_on.set()


@pytest.fixture
async def launch(tmp_path):
    processes = []

    async def launch(*flags):
        processes.append(await start("run", *flags, cwd=tmp_path))
        return processes[-1]

    yield launch
    for process in processes:
        if process.returncode is None:
            process.kill()
        await process.communicate()


@pytest.fixture
def once(tmp_path):
    return lambda: buzzpost("run", "--once", cwd=tmp_path)


async def test_exit_codes(server, once, tmp_path):
    server.go_on.set()
    assert await once() == (0, "") and len(server.delivered) == 1
    await server.stop()
    code, said = await once()
    assert code == 75 and "refused the connection" in said and len(said.splitlines()) == 1
    await server.start()
    (tmp_path / "password").write_text("hunter2")
    code, said = await once()
    assert code == 1 and "refused the password" in said
    (tmp_path / "buzzpost.toml").write_text("[bot")
    assert (await once())[0] == 1


@on_postgres
async def test_a_database_that_is_down_is_a_passing_failure(server, once, postgres):
    postgres.down()
    try:
        assert (await once())[0] == 75
    finally:
        postgres.up()


@on_both
async def test_a_run_yields_to_another_and_a_daemon_waits_for_it(server, once, launch):
    first = await launch("--once")
    await server.has_mail.wait()
    assert await once() == (0, "")
    daemon = await launch()
    assert b"Waiting" in await daemon.stderr.readline()
    server.go_on.set()
    assert await first.wait() == 0
    while b"is reading" not in (line := await daemon.stderr.readline()):
        assert line
    assert await once() == (0, "")
    assert len(server.delivered) == 1 and daemon.returncode is None


@on_both
async def test_first_runs_that_start_together_send_each_mail_once(server, once):
    server.go_on.set()
    assert await asyncio.gather(once(), once(), once()) == [(0, "")] * 3
    assert len(server.delivered) == 1


@on_both
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGKILL, -9), (signal.SIGTERM, 75)])
async def test_the_next_run_finishes_for_one_that_was_killed(server, once, launch, sent, code):
    first = await launch("--once")
    await server.has_mail.wait()
    first.send_signal(sent)
    assert await first.wait() == code
    server.go_on.set()
    assert await once() == (0, "")
    assert (
        len({delivery.raw.partition(b"Message-ID")[2][:40] for delivery in server.delivered}) == 1
    )
