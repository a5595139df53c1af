import asyncio
import json
import mailbox
import signal

import pytest

from bot.clock import Clock
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.studio import BOT, HOST, LIST
from tests.support.command import buzzpost, buzzpost_here, start

CONFIG = """
[bot]
address = "{bot}"
hosts = ["{host}"]
list = "{list}"
[imap]
host = "127.0.0.1"
port = {server.imap_port}
security = "none"
password_file = "password"
[smtp]
host = "127.0.0.1"
port = {server.smtp_port}
security = "none"
password_file = "password"
"""


@pytest.fixture
async def server(tmp_path):
    async with MailServer(Clock()) as server:
        addresses = {"bot": BOT.addr_spec, "host": HOST.addr_spec, "list": LIST.addr_spec}
        for address in addresses.values():
            await server.add_user(address)
        (tmp_path / "password").write_text(server.PASSWORD + "\n")
        (tmp_path / "buzzpost.toml").write_text(CONFIG.format(server=server, **addresses))
        yield server


@pytest.mark.slow
async def test_run_sends_what_the_shell_ordered_and_stops_on_sigterm(server, tmp_path):
    async def until_mail_for(reader):
        async with asyncio.timeout(60):
            while reader.addr_spec not in [delivery.recipient for delivery in server.delivered]:
                await asyncio.sleep(0.05)

    daemon = await start("--config", tmp_path / "buzzpost.toml", "run")
    try:
        await until_mail_for(HOST)
        assert (await buzzpost("host", "open", "net-poker", cwd=tmp_path))[0] == 0
        await until_mail_for(LIST)
    finally:
        daemon.send_signal(signal.SIGTERM)
        _, log = await daemon.communicate()
    assert daemon.returncode == 0
    assert len(log.splitlines()) == 1, log


async def test_a_wrong_password_is_one_clear_message(server, tmp_path):
    (tmp_path / "password").write_text("hunter2")
    code, printed = await buzzpost("run", cwd=tmp_path)
    assert (code, len(printed.splitlines())) == (1, 1), printed
    assert "password" in printed
    assert "hunter2" not in printed


async def test_an_unreachable_server_is_one_clear_message(server, tmp_path):
    await server.stop()
    code, printed = await buzzpost("run", cwd=tmp_path)
    assert (code, len(printed.splitlines())) == (1, 1), printed
    assert str(server.imap_port) in printed


async def test_a_missing_config_is_one_clear_message(tmp_path):
    code, printed = await buzzpost("run", cwd=tmp_path)
    assert (code, printed.count("\n")) == (1, 1)
    assert "--config FILE" in printed


def test_rehearse():
    code, printed = buzzpost_here("rehearse", "net-poker", "--episodes", 20, "--json")
    result = json.loads(printed)
    assert (code, result["episodes"], result["finished"]) == (0, 20, 20)
    assert result["mails"] > 2 * result["round_trips"] > 40


def test_rehearse_takes_a_pace():
    _, printed = buzzpost_here("rehearse", "high-survivor", "--pace", "express", "--json")
    assert json.loads(printed)["round_trips"] == 1


@pytest.mark.slow
async def test_the_demo_plays_to_the_bonus_game_and_keeps_its_mail(tmp_path):
    code, printed = await buzzpost("demo", "net-poker", "--seed", 7, "--out", "out", cwd=tmp_path)
    assert code == 0, printed
    assert "The bonus game: Deuces Wild" in printed
    assert "couldn't" not in printed
    assert "Your marks" in printed and "Beside the contestants" in printed
    box = mailbox.mbox(tmp_path / "out" / "mail.mbox")
    assert f"{len(box)} mails in all" in printed
    assert {"Ada <ada@example.test>", "Buzzpost <dealer@example.test>"} <= {m["From"] for m in box}
    box.close()
    assert "Net Poker #1" in (tmp_path / "out/site/index.html").read_text()
    assert (await buzzpost("verify", "out/record.json", cwd=tmp_path))[0] == 0


@pytest.mark.slow
async def test_the_quiz_demo_has_a_crowd_and_a_record_with_no_address(tmp_path):
    code, printed = await buzzpost("demo", "quiz", "--seed", 3, "--out", "out", cwd=tmp_path)
    assert code == 0, printed
    assert "14 played" in printed and "Your marks" in printed
    assert printed.rpartition("Buzzpost digest")[2].count("== The answers ==") == 1
    assert "@" not in (tmp_path / "out/record.json").read_text()
    assert (await buzzpost("verify", "out/record.json", cwd=tmp_path))[0] == 0


@pytest.mark.slow
async def test_a_guest_plays_from_the_terminal():
    typed = "no idea\n\n1000\n\n1. walrus, 42\n\n"
    code, printed = await buzzpost("demo", "--play", "--seed", 1, typed=typed)
    assert code == 0, printed
    assert 'Question 1: "walrus", buzz 42' in printed
    assert "You have left the table" in printed
