import asyncio

import pytest

from bot.clock import Clock
from bot.config import load_config
from bot.simulate.demo.server import MailServer
from tests.support.command import buzzpost_here
from tests.support.terminal import at_a_terminal

BOT, HOST = "dealer@example.test", "host@example.test"


@pytest.fixture
async def flags(monkeypatch):
    monkeypatch.delenv("BUZZPOST_PASSWORD", raising=False)
    async with MailServer(Clock()) as server:
        for address in (BOT, HOST):
            await server.add_user(address)
        ports = f"--imap-port {server.imap_port} --smtp-port {server.smtp_port}"
        yield f"--host {HOST} --server 127.0.0.1 --security none {ports} --address {BOT}".split()


@pytest.fixture
def shell(tmp_path):
    return lambda *args, typed="": asyncio.to_thread(
        buzzpost_here, *args, typed=typed, cwd=tmp_path
    )


async def test_piped_answers_end_with_the_password(flags, shell, tmp_path):
    code, said = await shell("init", *flags[:-2], typed=f"{BOT}\n\n\n{MailServer.PASSWORD}\r\n")
    assert code == 0 and f"A mail to {BOT} arrived" in said, said
    config = load_config(tmp_path / "buzzpost.toml")
    assert config.imap.password() == config.smtp.password() == MailServer.PASSWORD
    assert config.imap.password_file.stat().st_mode & 0o777 == 0o600
    assert 'password_file = "buzzpost.password"' in (tmp_path / "buzzpost.toml").read_text()


async def test_a_wrong_password_is_mended_without_starting_over(flags, shell, tmp_path):
    code, said = await shell("init", *flags, "--password-stdin", typed=" hunter2 é \n")
    assert code == 1 and "refused the password" in said and "buzzpost password" in said
    assert "hunter2" not in said + (tmp_path / "buzzpost.toml").read_text()
    assert (await shell("password"))[0] == 1
    assert load_config(tmp_path / "buzzpost.toml").imap.password() == " hunter2 é "
    code, said = await shell("password", typed=MailServer.PASSWORD)
    assert code == 0 and "buzzpost run" in said, said


@pytest.mark.parametrize("more", [[], ["--password-file", "later"], ["--password-env", "MINE"]])
async def test_a_script_keeps_its_input_and_gets_no_check(flags, shell, tmp_path, more):
    code, said = await shell("init", *flags, *more, typed="the script's next line\n")
    assert code == 0 and "buzzpost check" in said
    assert [path.name for path in tmp_path.iterdir()] == ["buzzpost.toml"]


@pytest.mark.parametrize(
    ("more", "typed", "message"),
    [
        ([], "", "found no password"),
        ([], "a\x1b[Db\n", "hidden character"),
        (["--password-env", "MINE"], "secret\n", "goes with neither"),
    ],
)
async def test_a_bad_piped_password_writes_nothing(flags, shell, tmp_path, more, typed, message):
    code, said = await shell("init", *flags, "--password-stdin", *more, typed=typed)
    assert code == 1 and message in said
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
async def test_the_password_may_be_left_for_later(flags, tmp_path):
    code, screen = await at_a_terminal("init", *flags, answers=[("password", "")], cwd=tmp_path)
    assert code == 0 and "buzzpost password" in screen
    answers = [("password", MailServer.PASSWORD)]
    code, screen = await at_a_terminal("password", answers=answers, cwd=tmp_path)
    assert code == 0 and "Ready." in screen
