import asyncio
import re
from datetime import timedelta
from typing import get_args

import pytest
from sqlalchemy import select

from bot.clock import Clock
from bot.config import load_config
from bot.daemon.main import Daemon
from bot.mail.outgoing import reply_address
from bot.questions.bank import draw
from bot.setup.checks import CHECKS, run_checks
from bot.simulate.demo.server import MailServer
from bot.store.models import BankRow, InboxRow
from bot.store.work import Store
from rules.engine.questions import Kind, Need, Question
from tests.support.bank import add_question
from tests.support.command import buzzpost

BOT, HOST, LIST = (f"{name}@example.test" for name in ("dealer", "host", "games"))
CONFIG = """[bot]  # ours
address = "dealer@example.test"
hosts = ["host@example.test"]
list = "games@example.test"
[imap]
host = "127.0.0.1"
port = {server.imap_port}
security = "none"
password_file = "password"
[smtp]
host = "127.0.0.1"
port = {server.smtp_port}
security = "none"
password_file = 'password'
"""
BOUNCE = b"From: MAILER-DAEMON@example.test\r\nSubject: Undelivered\r\n\r\n"


class FussyServer(MailServer):
    """Mail to an address that holds `picks_on` is lost, bounced, or given a reply code."""

    picks_on, fate = "+", None
    refused_content = None

    async def handle_DATA(self, smtp, session, envelope):
        if self.refused_content and re.search(self.refused_content, envelope.original_content):
            return "553 Relaying disallowed"
        return await super().handle_DATA(smtp, session, envelope)

    async def handle_RCPT(self, smtp, session, envelope, address, options):
        if self.picks_on in address and self.fate and self.fate[0].isdigit():
            return self.fate
        return await super().handle_RCPT(smtp, session, envelope, address, options)

    async def deliver(self, recipient, raw):
        if self.picks_on not in recipient or not self.fate:
            await super().deliver(recipient, raw)
        elif self.fate == "bounced":
            await super().deliver(BOT, BOUNCE + raw)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "buzzpost.toml"


@pytest.fixture
async def server(path):
    async with FussyServer(Clock()) as server:
        for address in (BOT, HOST, LIST):
            await server.add_user(address)
        path.with_name("password").write_text(server.PASSWORD)
        path.write_text(CONFIG.format(server=server))
        yield server


async def check(path, patience=30):
    """Each check's line, and the names of those that are not "ok", with their verdicts."""
    shown = []
    passed = await run_checks(path, patience, shown.append)
    lines = {check.name: line for check, line in zip(CHECKS, shown, strict=True)}
    faults = {name: line.split()[0] for name, line in lines.items() if not line.startswith("ok")}
    assert passed == ("FAILED" not in faults.values())
    return lines, faults


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.slow
async def test_init_then_check_from_the_shell(server, path):
    flags = f"--address {BOT} --host {HOST} --list {LIST} --server 127.0.0.1 --security none"
    flags += f" --imap-port {server.imap_port} --smtp-port {server.smtp_port} --force"
    assert (await buzzpost("--config", path, "init", *flags.split()))[0] == 0
    code, said = await buzzpost("--config", path, "check", env={})
    assert code == 1 and "BUZZPOST_PASSWORD is not set" in said
    code, said = await buzzpost(
        "--config", path, "check", env={"BUZZPOST_PASSWORD": server.PASSWORD}
    )
    assert code == 0, said
    assert said.count("arrived") == len(server.delivered) == 2


async def test_a_failure_skips_only_what_needs_it(server, path):
    path.with_name("wrong").write_text("hunter2")
    edit(path, "'password'", "'wrong'")
    lines, faults = await check(path)
    assert faults == {"SMTP": "FAILED", "Delivery": "skipped", "Plus addresses": "skipped"}
    assert "smtp.password_file" in lines["SMTP"] and "hunter2" not in lines["SMTP"]


async def test_a_mailbox_that_is_not_the_bots_fails_despite_an_earlier_checks_mail(server, path):
    await check(path)
    await server.deliver(HOST, server.delivered[0].raw)
    edit(path, "[imap]", f'[imap]\nuser = "{HOST}"')
    lines, faults = await check(path, patience=2)
    assert faults == {"Delivery": "FAILED", "Plus addresses": "skipped"}
    assert "bot.address is the mailbox of imap.user" in lines["Delivery"]


@pytest.mark.parametrize(
    ("fate", "words", "patience"),
    [("550 5.1.1 Unknown", "refused", 30), ("bounced", "bounced", 30), ("lost", "not reach", 2)],
)
async def test_plus_addresses_that_fail_are_switched_off(server, path, fate, words, patience):
    server.fate, before = fate, path.read_text().splitlines()
    path.chmod(0o640)
    lines, faults = await check(path, patience)
    assert faults == {"Plus addresses": "warning"} and words in lines["Plus addresses"]
    assert reply_address(load_config(path).bot, "abcdefgh2345") == BOT
    after = path.read_text().splitlines()
    assert after[:1] + after[2:] == before and path.stat().st_mode & 0o777 == 0o640
    assert (await check(path))[1] == {}


@pytest.mark.parametrize(
    ("fate", "heading", "fix"),
    [
        ("550 Unknown", "[bot]\nplus_addresses = true", "set plus_addresses = false"),
        ("550 Unknown", '["bot"]', "set plus_addresses = false"),
        ("450 Busy", "[bot]", "Try again later"),
    ],
)
async def test_otherwise_the_config_is_left_alone(server, path, fate, heading, fix):
    edit(path, "[bot]", heading)
    server.fate, before = fate, path.read_text()
    lines, faults = await check(path)
    assert faults == {"Plus addresses": "FAILED"} and fix in lines["Plus addresses"]
    assert path.read_text() == before


@pytest.mark.parametrize("content", [rb"text/html", rb"mailto:", rb"\[ref \w+\]", rb"record\.json"])
async def test_the_trial_mail_has_all_that_real_mail_has(server, path, content):
    server.refused_content, before = content, path.read_text()
    lines, faults = await check(path)
    assert faults == {"Delivery": "FAILED", "Plus addresses": "skipped"}
    assert "553 Relaying disallowed" in lines["Delivery"] and path.read_text() == before


async def test_a_server_that_refuses_a_plus_address_in_reply_to(server, path):
    server.refused_content = rb"(?m)^Reply-To: .*\+"
    lines, faults = await check(path)
    assert faults == {"Plus addresses": "warning"}
    assert "553 Relaying disallowed" in lines["Plus addresses"]
    assert not load_config(path).bot.plus_addresses
    assert (await check(path))[1] == {}


@pytest.mark.parametrize("address", [HOST, LIST])
@pytest.mark.parametrize(
    ("fate", "verdict"), [("554 5.7.1 Relay access denied", "FAILED"), ("450 Busy", "warning")]
)
async def test_a_server_that_takes_only_the_bots_own_mail(server, path, address, fate, verdict):
    server.picks_on, server.fate = address, fate
    lines, faults = await check(path)
    assert faults["Delivery"] == verdict and fate in lines["Delivery"]
    assert all(each.recipient.startswith("dealer") for each in server.delivered)


async def test_a_database_that_is_not_one(server, path):
    path.with_name("buzzpost.db").write_text("question,answer\n" * 100)
    lines, faults = await check(path)
    assert faults == {"Database": "FAILED", "Question bank": "skipped", "Audience": "skipped"}
    assert "bot.database" in lines["Database"]


async def test_the_bank_is_surveyed_without_using_a_question(server, path):
    with Store.open(load_config(path)) as store:
        await store.run(add_question, Question("text", "Capital of Peru?", "Lima"))
        await store.run(add_question, Question("number", "Legs on a spider?", "8"))
        await store.run(draw, Need("number", 25))
        lines, faults = await check(path)
        own = select(BankRow.last_drawn > 0).where(~BankRow.starter)
        used = await store.run(lambda work: sorted(work.db.scalars(own)))
    assert faults == {"Question bank": "warning"} and used == [False, True]
    lacks = re.findall(r'fills in for the kind "(\w+)"', lines["Question bank"])
    assert sorted(lacks) == sorted(get_args(Kind))
    assert "repeated: number." in lines["Question bank"]


async def test_neither_a_later_first_start_nor_a_running_daemon_is_disturbed(server, path):
    class Later(Clock):
        def now(self):
            return super().now() + timedelta(minutes=1)

    await check(path)
    await server.deliver(BOT, f"From: {HOST}\r\nSubject: help\r\n\r\nhelp".encode())
    with Store.open(load_config(path), Later()) as store:
        daemon = Daemon(store)
        running = asyncio.create_task(daemon.run())
        try:
            await asyncio.wait_for(daemon.catch_up(), 60)
            sent_before = len(server.delivered)
            assert (await check(path))[1] == {}
            await asyncio.wait_for(daemon.catch_up(), 60)
        finally:
            daemon.stop()
            await running
        notes = await store.run(lambda work: list(work.db.scalars(select(InboxRow.note))))
    assert notes == ["our own mail"] * 2
    assert len(server.delivered) == sent_before + 2
