"""Bounces that are not the player's fault, and bounces that were filed away.

The bounces are model-written, round the providers' published wording.
"""

from datetime import timedelta

import pytest

from bot.commands.host.health import health
from bot.mail.bounce_reports import Report
from bot.mail.message import Incoming
from bot.mail.smtp.client import Sender
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.simulate.demo.writing import parse, text_of
from bot.store.models import InboxRow, OutboxRow, Timer
from tests.support.fault_studio import eventually
from tests.support.season import ANN, BOB, CY, REPLY, SETTLE

HOUR = timedelta(hours=1)
GMAIL = "You have reached a limit for sending mail. Your message was not sent."
MICROSOFT = "Action: failed\nDiagnostic-Code: smtp;550 5.1.90 You've reached your daily limit"
CPANEL = (
    "  ann@example.test\n    Domain example.test has exceeded the max emails per hour"
    " (126/100 (126%))\n    allowed. Message discarded."
)
UNKNOWN = "Action: failed\nDiagnostic-Code: smtp; 550 5.1.1 No such user"


def bounce(words, copied="", number=0):
    return (
        f"Return-Path: <>\nFrom: mailer-daemon@example.test\nMessage-ID: <{number}@example.test>\n"
        f"Subject: Delivery Status Notification (Failure)\n\n{words}\n\n{copied}\n"
    ).encode()


def header(mail, name):
    return f"{name}: {mail[name]}"


async def arrives(season, raw, folder="INBOX"):
    await season.studio.server.deliver(BOT.addr_spec, raw, folder)
    await season.studio.catch_up()


def told(season, words):
    return [text_of(mail) for mail in season.mail(HOST) if words in mail["Subject"]]


@pytest.mark.parametrize(
    ("words", "is_a_limit"),
    [
        (GMAIL, True),
        ("You have reached a limit for sen=\nding email.", True),
        ("Action: failed\nStatus: 5.4.5", True),
        ("Diagnostic-Code: smtp; 550-5.4.5 Not today\n 550 5.4.5 gsmtp", True),
        (MICROSOFT, True),
        (CPANEL, True),
        (f"{CPANEL}\n\nAction: failed\nStatus: 5.0.0", True),
        (CPANEL.replace("emails", "defers and failures"), True),
        ("550 5.7.233 Your tenant has exceeded its daily limit for sending email", True),
        ("550 5.1.8 Access denied, bad outbound sender", True),
        ("Diagnostic-Code: smtp; 552 5.2.2 The mailbox is over quota", False),
        (f"{UNKNOWN}\n\n1. What is the daily limit, in eggs per day?", False),
    ],
)
def test_a_sending_limit_is_told_from_a_bad_address(words, is_a_limit):
    report = Report(Incoming(bounce(words)))
    assert (report.is_of_a_failure, report.is_of_a_sending_limit) == (True, is_a_limit)


def test_a_status_alone_is_a_cause_and_a_delay_is_no_failure():
    assert Report(Incoming(bounce("Action: failed\nStatus: 5.1.1"))).cause == "5.1.1"
    assert not Report(Incoming(bounce(f"Action: delayed\n\n{GMAIL}"))).is_of_a_failure


@pytest.mark.parametrize(
    ("words", "copied"), [(GMAIL, "Message-ID"), (MICROSOFT, "Subject"), (CPANEL, "Message-ID")]
)
async def test_mail_bounced_over_a_sending_limit_goes_again_and_its_clock_waits(
    seated, words, copied
):
    question = seated.last(ANN)
    await arrives(seated, bounce(words, header(question, copied)))
    await seated.all_pass(BOB, CY)
    await seated.wait(HOUR / 2)
    assert seated.last(ANN) is question
    await seated.wait(3 * HOUR)
    again = seated.last(ANN)
    assert again is not question
    assert again["Message-ID"] == question["Message-ID"]
    [timer] = await seated.rows(Timer, purpose="reply", seat=1)
    [row] = await seated.rows(OutboxRow, message_id=question["Message-ID"])
    assert timer.due_at == row.sent_at + REPLY
    assert (len(told(seated, "sending limit")), told(seated, "bouncing")) == (1, [])


async def test_mail_that_cpanel_will_try_again_itself_is_left_to_it(seated):
    words = CPANEL.replace("Message discarded.", "Message will be reattempted later")
    before = len(await seated.rows(OutboxRow))
    await arrives(seated, bounce(words, header(seated.last(ANN), "Message-ID")))
    assert len(await seated.rows(OutboxRow, state="sent")) == before


async def test_a_post_over_an_hourly_limit_is_not_blamed_on_the_list(qualifying):
    copied = header(qualifying.announcement(), "Message-ID")
    failed = f"X-Failed-Recipients: {LIST.addr_spec}\n".encode()
    await arrives(qualifying, failed + bounce(CPANEL, copied))
    [notice] = told(qualifying, "sending limit")
    assert "(126/100 (126%)) allowed" in notice and "set per_hour" in notice
    assert told(qualifying, "a post") == told(qualifying, "A post") == []
    await qualifying.wait(HOUR)
    assert len(qualifying.mail(LIST)) == 2


async def test_status_shows_that_the_hosts_mail_bounces(season):
    await arrives(season, bounce(UNKNOWN, header(season.last(HOST), "Subject")))
    assert (await season.store.run(health))["refused"] == [
        {"recipient": HOST.addr_spec, "cause": "550 5.1.1 No such user", "retrying": False}
    ]


async def test_a_bounce_may_come_before_the_sending_is_recorded(seated, monkeypatch):
    send, bounced = Sender.send, []

    async def bounced_at_once(self, to, raw):
        await send(self, to, raw)
        if to == ANN.addr_spec and not bounced:
            bounced.append(parse(raw))
            copied = header(bounced[0], "Message-ID")
            await seated.studio.server.deliver(BOT.addr_spec, bounce(GMAIL, copied))
            seated.studio._running[0]._check_mail.set()
            await eventually(lambda: seated.rows(InboxRow, note="a bounce"))

    monkeypatch.setattr(Sender, "send", bounced_at_once)
    await seated.reply(ANN, "status")
    await seated.wait(HOUR)
    assert [mail["Message-ID"] for mail in seated.mail(ANN)[-2:]] == [bounced[0]["Message-ID"]] * 2


async def test_forged_bounces_neither_keep_us_sending_nor_stop_the_clock_for_ever(seated):
    question = seated.last(ANN)
    await seated.all_pass(BOB, CY)
    for number in range(100):
        for copy in range(2):
            raw = bounce(GMAIL, header(question, "Message-ID"), f"{number}.{copy}")
            await seated.studio.server.deliver(BOT.addr_spec, raw)
        await seated.studio.catch_up()
        if not (owed := await seated.rows(OutboxRow, state="owed")):
            break
        await seated.wait(owed[0].try_at - seated.studio.clock.now())
    assert number == 7
    assert [mail["Message-ID"] for mail in seated.mail(ANN)].count(question["Message-ID"]) == 8
    await seated.wait(REPLY - HOUR)
    await seated.reply(ANN, "status")
    await arrives(seated, bounce(GMAIL, header(seated.last(ANN), "Message-ID"), "last"))
    assert (await seated.store.run(health))["outbox"] == 0
    assert "reached a limit for sending mail" in told(seated, "bouncing")[0]


async def test_a_post_goes_again_only_until_the_list_has_returned_it(qualifying):
    copied = header(qualifying.announcement(), "Message-ID")
    await arrives(qualifying, bounce(GMAIL, copied))
    await qualifying.wait(HOUR)
    first, again = qualifying.mail(LIST)
    assert first["Message-ID"] == again["Message-ID"]
    await arrives(qualifying, b"List-Id: <games.example.test>\n" + again.as_bytes())
    await arrives(qualifying, bounce(GMAIL, copied, "forged"))
    assert await qualifying.rows(OutboxRow, state="owed") == []


async def test_a_bounce_under_junk_is_taken_only_if_it_is_of_our_mail(seated):
    before = len(await seated.rows(InboxRow))
    for copied in ("Subject: [ref aaaaaaaaaaaa]", header(seated.last(ANN), "Subject")):
        await arrives(seated, bounce(UNKNOWN, copied), "Junk")
    await seated.wait(SETTLE)
    assert len(await seated.rows(InboxRow)) == before + 1
    [notice] = told(seated, "Ann is bouncing")
    assert "No such user" in notice
