"""Bounces of a member's posts. They are model-written, round the servers' usual wording."""

from datetime import timedelta

import pytest

from bot.audience.posts import publish
from bot.audience.suspension import names_a_bad_address
from bot.commands.host.health import health
from bot.mail.smtp.client import MailRefused, Sender
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import text_of
from bot.store.models import Timer
from tests.support.members import NO_LIST, crowd, enrol, states
from tests.support.season import ANN, BOB, DAY

pytestmark = NO_LIST
HELLO = {"kind": "message", "fields": {"lines": ["Hello"]}}
FULL = "Action: failed\nStatus: 5.2.2\nDiagnostic-Code: smtp; 552 5.2.2 Mailbox full"
UNKNOWN = "Action: failed\nStatus: 5.1.1\nDiagnostic-Code: smtp; 550 Go away"


async def bounces(season, words, sender="mailer-daemon@example.test", copied=None):
    """Of Ann's latest mail."""
    copied = copied or "\n".join(f"{name}: {value}" for name, value in season.last(ANN).items())
    raw = f"Return-Path: <>\nFrom: {sender}\nSubject: Returned mail\n\n{words}\n\n{copied}\n"
    await season.studio.server.deliver(BOT.addr_spec, raw.encode())
    await season.studio.catch_up()


async def say_hello(season):
    await season.store.run(publish, "word", "word", HELLO)
    await season.studio.catch_up()


def notices(season):
    return [text_of(mail) for mail in season.mail(HOST) if "suspended" in mail["Subject"]]


@pytest.mark.parametrize(
    ("words", "is_bad"),
    [
        ("550 5.1.1 <full@example.org>: Recipient address rejected: User unknown", True),
        ("550-5.1.1 The email account that you tried to reach does not exist.", True),
        ("550 5.1.10 RESOLVER.ADR.RecipientNotFound", True),
        ("550 5.4.1 Recipient address rejected: Access denied.", True),
        ("554 delivery error: dd This user doesn't have a yahoo.com account", True),
        ("550 Requested action not taken: mailbox unavailable", True),
        ("Host or domain name not found. 5.4.4", True),
        ("550 5.1.1 User unknown at corporate.example; see policy.example.org/mail", True),
        ("552 5.2.2 The mailbox is over quota", False),
        ("550 5.7.1 Message rejected as spam", False),
        ("550 5.7.1 Mailbox unavailable; client host 10.5.1.1 blocked", False),
        ("550 5.1.8 Access denied, bad outbound sender", False),
        ("450 4.1.1 User unknown", False),
        ("", False),
    ],
)
def test_a_bad_address_is_told_from_a_passing_trouble(words, is_bad):
    assert names_a_bad_address(words) == is_bad


@pytest.mark.parametrize("words", [UNKNOWN, "<ann@example.test>:\nSorry, no mailbox here."])
async def test_a_lasting_bounce_suspends_and_the_host_hears_once(season, words):
    await enrol(season, ANN, BOB)
    await season.command("open net-poker")
    await bounces(season, words)
    await bounces(season, f"{words}\nAgain.")
    await season.wait(DAY)
    await say_hello(season)
    assert await states(season) == {"Ann": "suspended", "Bob": "active"}
    assert (len(season.mail(ANN)), len(season.mail(BOB))) == (1, 2)
    assert [ANN.addr_spec in notice for notice in notices(season)] == [True]


async def test_what_is_no_lasting_bounce_suspends_nobody(season):
    await enrol(season, ANN)
    await say_hello(season)
    await bounces(season, "Action: delayed\nStatus: 4.4.1")
    await bounces(season, "I am away. My old address does not exist.", "noreply@example.test")
    await bounces(season, UNKNOWN, copied=f"Subject: {season.last(ANN)['Subject']}")
    await bounces(season, FULL)
    assert (await states(season), notices(season)) == ({"Ann": "active"}, [])


async def test_a_trouble_that_never_passes_suspends_in_the_end(season):
    await enrol(season, ANN)
    for fails, state in [(1, "active"), (0, "active"), *[(1, "active")] * 2, (1, "suspended")]:
        await season.wait(4 * DAY)
        await say_hello(season)
        if fails:
            await bounces(season, FULL)
        assert await states(season) == {"Ann": state}


async def test_many_refusals_are_one_notice_and_pause_nothing(season):
    await enrol(season, *crowd(60), reachable=False)
    await enrol(season, ANN)
    await season.command("open net-poker")
    await season.wait(timedelta(hours=2))
    (notice,) = notices(season)
    assert "And 10 more" in notice
    assert not (await season.episode()).paused_at
    assert [bool(timer.due_at) for timer in await season.rows(Timer)] == [True]
    assert (await season.store.run(health))["problems"] == []


async def test_a_spam_filter_suspends_nobody_and_the_host_is_told(season, monkeypatch):
    really_send = Sender.send

    async def filtered(self, recipient, raw):
        if b"List-Id" in raw:
            raise MailRefused(554, "5.7.1 Rejected as spam", lasting=True)
        await really_send(self, recipient, raw)

    monkeypatch.setattr(Sender, "send", filtered)
    await enrol(season, *crowd(8))
    await say_hello(season)
    assert set((await states(season)).values()) == {"active"}
    assert sum("did not reach" in mail["Subject"] for mail in season.mail(HOST)) == 1


async def test_a_quiz_players_bounced_receipt_is_no_news(season):
    await enrol(season, ANN)
    await season.command("open quiz")
    await season.reply(ANN, "1. pass")
    before = len(season.mail(HOST))
    await bounces(season, FULL)
    assert len(season.mail(HOST)) == before


async def test_a_suspended_member_comes_back(season):
    await enrol(season, ANN)
    await say_hello(season)
    await bounces(season, UNKNOWN)
    await season.reply(ANN, "subscribe")
    assert await states(season) == {"Ann": "active"}


async def test_a_copy_that_bounced_over_our_limit_goes_again_and_its_deadline_waits(season):
    await enrol(season, ANN)
    await season.command("open net-poker")
    await bounces(season, "You have reached a limit for sending mail. Your message was not sent.")
    assert [timer.due_at for timer in await season.rows(Timer)] == [None]
    await season.wait(timedelta(hours=2))
    assert ["List-Id" in mail for mail in season.mail(ANN)] == [True, True]
    assert [bool(timer.due_at) for timer in await season.rows(Timer)] == [True]
    assert await states(season) == {"Ann": "active"}
