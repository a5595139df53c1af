from datetime import timedelta
from itertools import count

import pytest

from bot.commands.host.health import health
from bot.daemon.main import Daemon
from bot.errors import Outage
from bot.mail import inbox, retries
from bot.mail.imap.client import Mailbox
from bot.mail.smtp.client import MailRefused, Sender
from bot.simulate.demo.studio import BOT, HOST, LIST, Studio
from bot.simulate.demo.writing import new_mail, text_of
from bot.store.models import InboxRow, OutboxRow, Timer
from tests.support.season import ANN, BOB, CY, DAY, EVE, REPLY, SETTLE
from tests.support.unattended import MOVE, deliver, eventually

HOUR = timedelta(hours=1)


async def test_new_mail_wakes_the_daemon(seated):
    await deliver(seated, ANN, MOVE)
    await eventually(lambda: "walrus" in seated.text(ANN))


async def test_the_scheduler_wakes_the_daemon_for_a_deadline(seated):
    seated.studio.clock.advance(REPLY)
    await eventually(lambda: "Time ran out" in seated.text(ANN))


async def test_a_reply_counts_once_across_redelivery_and_renumbering(seated):
    raw = await deliver(seated, ANN, MOVE)
    await seated.studio.catch_up()
    await seated.reply(ANN, "1. teapot, 7")
    before = len(seated.mail(ANN))
    await seated.studio.server.deliver(BOT.addr_spec, b"Received: by a second route\r\n" + raw)
    await seated.studio.catch_up()
    await seated.studio.server.renumber(BOT.addr_spec)
    await seated.studio.catch_up()
    assert len(seated.mail(ANN)) == before
    assert "teapot" in await seated.reply(ANN, "status")


async def test_a_reply_that_came_in_time_counts_after_a_long_stop(seated):
    await seated.studio.stop_daemon()
    await deliver(seated, ANN, MOVE)
    seated.studio.clock.advance(REPLY + DAY)
    await seated.studio.start_daemon()
    assert await seated.step() == (1, "open")
    assert "reminder" in seated.last(BOB)["Subject"]
    assert "out of action" in seated.last(HOST)["Subject"]
    await seated.wait(REPLY)
    assert await seated.events("missed_deadline") == [{"seat": 2}, {"seat": 3}]
    assert (await seated.events("toss_up_closed"))[0]["answer"] == "walrus"


async def test_a_partial_reply_that_sat_through_our_stop_keeps_its_time_to_be_mended(seated):
    await seated.all_pass(BOB, CY)
    await seated.studio.stop_daemon()
    await deliver(seated, ANN, "1. walrus")
    seated.studio.clock.advance(REPLY + DAY)
    await seated.studio.start_daemon()
    await seated.wait(REPLY - HOUR)
    assert await seated.step() == (1, "open")


async def test_a_correction_waiting_in_the_backlog_is_read_before_the_step_closes(seated):
    await seated.wait(REPLY)
    await seated.studio.stop_daemon()
    await deliver(seated, ANN, "1 2 3 4 5")
    await deliver(seated, ANN, "6 7 8 9 10")
    await seated.studio.start_daemon()
    await seated.studio.catch_up()
    assert (await seated.events("cards_picked"))[0]["numbers"] == [6, 7, 8, 9, 10]


async def test_deadlines_wait_while_the_server_is_down_and_it_reconnects(seated, caplog):
    await seated.studio.server.stop()
    await deliver(seated, ANN, MOVE)
    seated.studio.clock.advance(REPLY + HOUR)
    await eventually(lambda: caplog.text.count("Trying again") >= 2)
    assert await seated.step() == (1, "open")
    await seated.studio.server.start()
    await seated.studio.catch_up()
    assert await seated.step() == (1, "open")
    await seated.wait(REPLY)
    assert (await seated.events("toss_up_closed"))[0]["answer"] == "walrus"


def refuse(monkeypatch, recipient, code):
    send = Sender.send

    async def refusing(self, to, raw):
        if to == recipient.addr_spec:
            raise MailRefused(code, "Not today", lasting=code >= 500)
        await send(self, to, raw)

    monkeypatch.setattr(Sender, "send", refusing)


async def test_a_deadline_starts_only_when_smtp_has_taken_the_question(seated, monkeypatch):
    await seated.all_pass(ANN, BOB, CY)
    with monkeypatch.context() as patch:
        refuse(patch, ANN, 450)
        await seated.wait(SETTLE)
        await seated.wait(REPLY + DAY)
        [owed] = await seated.rows(OutboxRow, state="owed")
    assert await seated.step() == (2, "open")
    await seated.wait(HOUR)
    assert seated.last(ANN)["Message-ID"] == owed.message_id
    [timer] = await seated.rows(Timer)
    assert REPLY - HOUR < timer.due_at - seated.studio.clock.now() <= REPLY
    assert f"{timer.due_at.day} {timer.due_at:%B}" in seated.text(ANN)


async def test_a_question_refused_for_good_pauses_the_episode_once(seated, monkeypatch):
    refuse(monkeypatch, ANN, 550)
    await seated.wait(REPLY)
    assert "550 Not today" in seated.text(HOST)
    assert (await seated.episode()).paused_for == "undelivered"
    await seated.command("resume")
    await seated.wait(REPLY)
    assert await seated.step() == (3, "open")
    assert not (await seated.episode()).paused_at


async def test_mail_from_before_the_first_start_is_left_alone(tmp_path, monkeypatch):
    start = Studio.start_daemon

    async def with_old_mail(studio):
        await studio.server.add_user(EVE.addr_spec)
        old = new_mail(EVE, BOT.addr_spec, "help", "", studio.clock.now())
        await studio.server.deliver(BOT.addr_spec, old.as_bytes())
        studio.clock.advance(DAY)
        await start(studio)

    monkeypatch.setattr(Studio, "start_daemon", with_old_mail)
    async with Studio.open(tmp_path, 1) as studio:
        await studio.server.renumber(BOT.addr_spec)
        await studio.catch_up()
        assert await studio.store.run(lambda work: work.db.query(InboxRow).count()) == 0
        assert (await studio.store.run(inbox.bookmark, "INBOX")).rereading is False


@pytest.mark.config(digest={"schedule": "daily 09:00"})
async def test_one_digest_for_each_period_with_news(seated):
    def digests():
        return [mail for mail in seated.mail(LIST) if "digest" in mail["Subject"]]

    await seated.command("pause")
    await seated.wait(DAY)
    assert len(digests()) == 1
    assert "Ann: 10 points" in text_of(digests()[0])
    await seated.studio.stop_daemon()
    await seated.studio.start_daemon()
    await seated.wait(3 * DAY)
    assert len(digests()) == 1
    await seated.command("resume")
    await seated.wait(REPLY)
    assert len(digests()) == 2


async def test_the_pauses_grow_when_every_cycle_fails_after_its_scan(seated, monkeypatch):
    pauses = []

    async def hang_up(self, *_):
        raise Outage("The server hung up.")

    def noted(*_):
        for place in count():
            pauses.append(place)
            yield 0 if place < 3 else 60

    monkeypatch.setattr(Mailbox, "wait", hang_up)
    monkeypatch.setattr(retries, "_growing", noted)
    await deliver(seated, ANN, MOVE)
    await eventually(lambda: len(pauses) >= 4)
    assert pauses == [0, 1, 2, 3]
    assert (await seated.store.run(health))["problems"] == ["imap_trouble"]


async def ten_minutes_a_day(season, days):
    for _ in range(days):
        await season.studio.stop_daemon()
        season.studio.clock.advance(DAY - HOUR / 6)
        await season.studio.start_daemon()
        await season.wait(HOUR / 6)


async def test_entries_close_on_time_on_a_machine_that_is_seldom_on(qualifying):
    for off_by, player in enumerate((ANN, BOB, CY)):
        await qualifying.enter(player, off_by)
    await ten_minutes_a_day(qualifying, 3)
    assert (await qualifying.episode()).phase == "playing"


async def test_a_deadline_gets_time_back_only_once(seated):
    await seated.all_pass(ANN)
    await ten_minutes_a_day(seated, 2)
    assert await seated.step() == (1, "open")
    assert "reminder" in seated.last(BOB)["Subject"]
    await ten_minutes_a_day(seated, 2)
    assert await seated.step() == (2, "open")


async def test_no_time_is_given_back_to_a_player_who_has_had_their_reminder(seated):
    await seated.wait(REPLY - HOUR)
    await ten_minutes_a_day(seated, 1)
    assert await seated.step() == (2, "open")


async def test_a_reply_that_did_not_count_in_our_absence_may_be_sent_again(seated):
    await seated.wait(REPLY - HOUR)
    await seated.studio.stop_daemon()
    await seated.studio.write(ANN, "my answers", MOVE)
    seated.studio.clock.advance(DAY)
    await seated.studio.start_daemon()
    assert await seated.step() == (1, "open")
    assert "walrus" in await seated.reply(ANN, MOVE)
    await seated.wait(HOUR + SETTLE)
    assert await seated.step() == (2, "open")


async def test_entries_get_time_back_if_the_mailbox_was_down_at_every_start(qualifying):
    for off_by, player in enumerate((ANN, BOB, CY)):
        await qualifying.enter(player, off_by)
    studio = qualifying.studio
    await studio.stop_daemon()
    await studio.server.stop()
    studio.clock.advance(4 * DAY)
    with pytest.raises(Outage):
        await Daemon(studio.store).run()
    await studio.server.start()
    await studio.start_daemon()
    assert (await qualifying.episode()).phase == "qualifying"
