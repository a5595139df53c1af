"""Faults of time and of the machine. docs/running/faults.md lists them."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.commands.host.status import status_for_a_monitor
from bot.daemon import send as sending
from bot.daemon import wording
from bot.errors import Outage
from bot.mail.smtp.client import Sender
from bot.referee.journal import Journal
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import text_of
from bot.store.models import InboxRow, OutboxRow, Timer
from tests.support.command import buzzpost
from tests.support.season import ANN, BOB, CY, DAY, REPLY, SETTLE
from tests.support.unattended import MOVE, deliver, eventually

HOUR = timedelta(hours=1)


async def time_left(season):
    return min(timer.due_at for timer in await season.rows(Timer)) - season.studio.clock.now()


@pytest.mark.parametrize("days", [3, 400, -400])
async def test_a_jump_of_the_clock_leaves_everyone_the_time_that_they_had(seated, days):
    await seated.wait(DAY)
    seated.studio.clock.jump(days * DAY)
    await seated.studio.catch_up()
    assert DAY - HOUR < await time_left(seated) <= REPLY
    assert "clock" in seated.last(HOST)["Subject"]
    assert await seated.step() == (1, "open")
    await seated.wait(REPLY)
    assert await seated.step() == (2, "open")


async def test_after_a_small_step_back_a_deadline_stays_as_announced(seated):
    before = [timer.due_at for timer in await seated.rows(Timer)]
    seated.studio.clock.jump(-HOUR / 2)
    await seated.studio.catch_up()
    assert [timer.due_at for timer in await seated.rows(Timer)] == before


async def test_a_short_stop_moves_no_deadline_and_troubles_nobody(seated):
    told, left = len(seated.mail(HOST)), await time_left(seated)
    await seated.studio.stop_daemon()
    seated.studio.clock.advance(HOUR / 2)
    await seated.studio.start_daemon()
    assert await time_left(seated) < left - HOUR / 2
    assert len(seated.mail(HOST)) == told


@pytest.mark.config(play={"second_chance": True})
async def test_when_every_player_is_silent_they_are_asked_again_once(seated):
    await seated.wait(REPLY)
    assert await seated.step() == (1, "open")
    assert "Nobody has replied" in seated.last(HOST)["Subject"]
    assert "more time" in seated.text(CY)
    await seated.wait(REPLY)
    assert await seated.step() == (2, "open")


@pytest.mark.config(play={"second_chance": True})
async def test_one_silent_player_gets_no_second_chance(seated):
    await seated.all_pass(BOB, CY)
    await seated.wait(REPLY)
    assert await seated.events("missed_deadline") == [{"seat": 1}]


async def test_a_refusal_that_we_could_not_send_costs_the_player_no_time(seated, monkeypatch):
    await seated.all_pass(BOB, CY)
    send = Sender.send

    async def down(self, to, raw):
        if to == ANN.addr_spec:
            raise Outage("The SMTP server is away.")
        await send(self, to, raw)

    with monkeypatch.context() as patch:
        patch.setattr(Sender, "send", down)
        with pytest.raises(Outage):
            await seated.reply(ANN, "1. walrus, 420")
        with pytest.raises(Outage):
            await seated.wait(REPLY + DAY)
        assert await seated.step() == (1, "open")
        assert "mail_stuck" in (await seated.store.run(status_for_a_monitor))["problems"]
    await seated.studio.catch_up()
    assert await time_left(seated) > REPLY - HOUR


async def before_each_transaction(season, statement):
    season.store.guard = lambda connection: connection.exec_driver_sql(statement())
    await season.studio.catch_up()


async def test_on_a_full_disk_everything_waits_and_then_resumes(seated, caplog):
    await seated.all_pass(BOB, CY)
    most_pages = [1]  # SQLite then keeps the file at its size, and fails as on a full disk
    await before_each_transaction(seated, lambda: f"PRAGMA max_page_count = {most_pages[0]}")
    await deliver(seated, ANN, f"{MOVE}\n\n-- \n" + "A long signature.\n" * 20_000)
    seated.studio.clock.advance(REPLY + HOUR)
    await eventually(lambda: "disk is full" in caplog.text)
    assert await seated.step() == (1, "open")
    most_pages[0] = 10**9
    await seated.studio.catch_up()
    await seated.wait(SETTLE)
    assert (await seated.events("toss_up_closed"))[0]["answer"] == "walrus"
    assert await seated.events("missed_deadline") == []


async def test_on_a_locked_database_everything_waits_and_then_resumes(seated, caplog):
    await before_each_transaction(seated, lambda: "PRAGMA busy_timeout = 20")
    with closing(sqlite3.connect(seated.store.engine.url.database, timeout=30)) as other:
        with seated.store._one_at_a_time:
            other.execute("BEGIN IMMEDIATE")
        await deliver(seated, ANN, MOVE)
        seated.studio.clock.advance(REPLY + HOUR)
        await eventually(lambda: caplog.text.count("database is locked") >= 2)
    await seated.studio.catch_up()
    assert any("walrus" in mail.as_string() for mail in seated.mail(ANN))
    assert await seated.step() == (1, "open")
    assert await time_left(seated) > REPLY - HOUR


async def test_mail_that_went_is_not_sent_again_because_the_database_failed(seated, monkeypatch):
    record, failures = sending._record, [Outage("The disk is full.")] * 2

    def failing(work, attempts):
        if failures:
            raise failures.pop()
        record(work, attempts)

    monkeypatch.setattr(sending, "_record", failing)
    before = len(seated.mail(ANN))
    await deliver(seated, ANN, MOVE)
    await eventually(lambda: not failures)
    await seated.studio.catch_up()
    assert len(seated.mail(ANN)) == before + 1


async def test_the_host_lists_a_mail_that_was_set_aside_and_runs_it_again(seated, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("bot.referee.turns.send_receipt", lambda *_: 1 / 0)
        await seated.reply(ANN, "1. walrus, 42\n2. otter, 7")
    await seated.reply(ANN, "2. heron, 9")
    [row] = await seated.rows(InboxRow, state="set_aside")
    assert f"in {row.id}, from {ANN.addr_spec}: ZeroDivisionError" in await seated.command(
        "set aside"
    )
    assert (await seated.store.run(status_for_a_monitor))["problems"] == ["set_aside"]
    await seated.command(f"retry in {row.id}")
    await seated.studio.catch_up()
    assert 'Question 1: "walrus", buzz 42\nQuestion 2: "heron", buzz 9' in seated.text(ANN)
    assert (await seated.store.run(status_for_a_monitor))["healthy"]


async def test_a_template_that_raises_stops_only_its_own_mail(seated, monkeypatch):
    render = wording.render_mail
    with monkeypatch.context() as broken:
        broken.setattr(
            wording,
            "render_mail",
            lambda w, row: 1 / (row.recipient != ANN.addr_spec) and render(w, row),
        )
        assert await seated.reply(ANN, MOVE) == ""
        assert "walrus" in await seated.reply(BOB, MOVE)
    assert "A mail could not be written" in seated.last(HOST)["Subject"]
    await seated.command("retry all")
    assert "walrus" in seated.text(ANN)
    assert await seated.rows(OutboxRow, state="set_aside") == []
    assert "No mail is set aside." in await seated.command("retry all")


async def test_a_fault_in_the_digest_stops_no_play(seated, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr("bot.daemon.receive.post_digest_if_due", lambda work: 1 / 0)
        await seated.all_pass(ANN, BOB, CY)
        await seated.wait(SETTLE)
    assert (await seated.step())[0] == 2
    assert "ZeroDivisionError" in caplog.text
    told = [text_of(mail) for mail in seated.mail(HOST) if "A fault in" in mail["Subject"]]
    assert len(told) == 1 and "writing the digest" in told[0]


@pytest.mark.parametrize(
    ("where", "doing"),
    [
        ("bot.daemon.receive.handle_batch", "reading the mailbox"),
        ("bot.daemon.send._next_batch", "sending mail"),
    ],
)
async def test_a_fault_of_our_own_in_a_task_is_told_and_outlived(seated, monkeypatch, where, doing):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(where, lambda *_, **__: 1 / 0)
        await seated.reply(ANN, "1. walrus, 5")
    await seated.studio.catch_up()
    assert "walrus" in seated.text(ANN)
    assert f"a fault of my own while {doing}" in seated.text(HOST)


async def test_a_script_that_raises_stops_only_its_own_episode(seated, monkeypatch):
    await seated.command("open high-survivor")
    await seated.enter(ANN, 0)
    append = Journal.append

    def faulty(self, entry):
        return 1 / 0 if self._episode.show == "net-poker" else append(self, entry)

    with monkeypatch.context() as broken:
        broken.setattr(Journal, "append", faulty)
        await seated.wait(3 * DAY)
    status = await seated.store.run(status_for_a_monitor)
    assert [(e["phase"], e["paused_for"]) for e in status["episodes"]] == [
        ("playing", "fault"),
        ("playing", None),
    ]
    await seated.command("resume net-poker")
    await seated.wait(SETTLE)
    assert len(await seated.events("toss_ups_ended")) == 1


async def test_a_monitor_can_tell_by_the_exit_code_whether_the_daemon_runs(season, tmp_path):
    bot = season.store.config.bot
    (tmp_path / "buzzpost.toml").write_text(
        f'bot = {{address = "{bot.address}", hosts = "{HOST.addr_spec}", list = "l@a.test"}}\n'
        'imap.host = "localhost"\nsmtp.host = "localhost"'
    )
    code, printed = await buzzpost("host", "status", "--json", cwd=tmp_path)
    assert (code, json.loads(printed)["problems"]) == (0, [])
    await season.studio.stop_daemon()
    await season.store.run(
        lambda work: work.remember("imap", at=(work.now - HOUR).isoformat(), trouble=None)
    )
    code, printed = await buzzpost("host", "status", "--json", cwd=tmp_path)
    assert (code, json.loads(printed)["problems"]) == (3, ["not_reading"])
    assert json.loads(printed)["imap"]["last_contact"].endswith("Z")
