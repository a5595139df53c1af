"""Refusals, budgets, bounces, robots and floods. docs/running/faults.md lists them."""

from datetime import timedelta

import pytest

from bot.mail.caps import UNHELPFUL_PER_DAY
from bot.mail.smtp.client import MailRefused, Sender
from bot.simulate.demo.studio import BOT, HOST, LIST, Studio, person
from bot.simulate.demo.writing import new_mail, parse, reply_to
from bot.store.models import InboxRow, OutboxRow
from tests.support.season import ANN, BOB, CY, DAY, EVE, REPLY, SETTLE
from tests.support.unattended import MOVE, deliver

MINUTE = timedelta(minutes=1)


def sent_by_the_bot(season):
    return [
        d
        for d in season.studio.server.delivered
        if d.recipient.partition("+")[0].partition("@")[0] != BOT.username
    ]


async def test_a_temporary_refusal_is_retried_ever_more_slowly(seated, monkeypatch):
    send, tries = Sender.send, []

    async def over_quota(self, to, raw):
        if to == ANN.addr_spec and len(tries) < 4:
            tries.append(seated.studio.clock.now())
            raise MailRefused(550, "5.4.5 Daily user sending limit exceeded", lasting=False)
        await send(self, to, raw)

    monkeypatch.setattr(Sender, "send", over_quota)
    await seated.reply(ANN, MOVE)
    for _ in range(16):
        await seated.wait(MINUTE)
    assert [(at - tries[0]) // MINUTE for at in tries] == [0, 1, 3, 7]
    assert "walrus" in seated.text(ANN)


@pytest.mark.config(delivery={"per_minute": 2})
async def test_the_budget_for_a_minute_is_kept_and_questions_go_first(qualifying):
    await qualifying.wait(MINUTE)
    for number in range(5):
        await qualifying.enter(person(f"P{number}"), number)
    await qualifying.command("extend 1 day")
    for _ in range(3):
        await qualifying.wait(MINUTE)
    rows = sorted(await qualifying.rows(OutboxRow), key=lambda row: row.sent_at)
    assert all(c.sent_at - a.sent_at >= MINUTE for a, c in zip(rows, rows[2:], strict=False))
    assert [row.template for row in rows[-6:]] == ["announcement", "desk", *["entry"] * 4]


@pytest.mark.config(delivery={"per_day": 10})
async def test_courtesies_leave_part_of_a_days_budget_for_questions(qualifying):
    for number in range(8):
        await qualifying.enter(person(f"P{number}"), number)
    assert len(sent_by_the_bot(qualifying)) == 7
    await qualifying.command("close")
    assert "would close now" in qualifying.text(HOST)
    await qualifying.wait(DAY)
    assert await qualifying.rows(OutboxRow, state="owed") == []


def bounce_of(mail, action="failed"):
    return (
        f"Return-Path: <>\nFrom: MAILER-DAEMON@example.test\nSubject: Undelivered Mail\n"
        f'Content-Type: multipart/report; boundary="b"\n\n--b\n'
        "Content-Type: message/delivery-status\n\n"
        f"Action: {action}\nDiagnostic-Code: smtp; 550 5.1.1 No such\n user\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nSubject: {mail['Subject']}\n\n--b--\n"
    ).encode()


async def test_a_bounce_is_traced_and_its_seat_is_not_defaulted_in_silence(seated):
    await seated.all_pass(BOB, CY)
    told = len(seated.mail(HOST))
    for raw in (bounce_of(seated.last(ANN), "delayed"), *map(bounce_of, seated.mail(ANN)[-1:] * 2)):
        await seated.studio.server.deliver(BOT.addr_spec, raw + str(told).encode())
        await seated.studio.catch_up()
    assert len(seated.mail(HOST)) == told + 1
    assert "came back undelivered: 550 5.1.1 No such user" in seated.text(HOST)
    await seated.wait(REPLY + DAY - SETTLE)
    assert await seated.step() == (1, "open")
    await seated.wait(SETTLE)
    assert await seated.events("missed_deadline") == [{"seat": 1}]


@pytest.mark.parametrize("robot", [ANN, HOST])
@pytest.mark.parametrize(("marked", "most"), [(True, 0), (False, UNHELPFUL_PER_DAY + 1)])
async def test_a_responder_cannot_keep_us_going(seated, robot, marked, most):
    first = seen = len(seated.mail(robot)) - 1
    while seen < len(mails := seated.mail(robot)):
        mail = reply_to(mails[seen], robot, "Thanks for writing to us.", seated.studio.clock.now())
        if marked:
            mail["Auto-Submitted"] = "auto-replied"
        await seated.studio.send(mail)
        seen += 1
        assert seen - first - 1 <= most


async def test_another_buzzpost_and_a_list_that_echoes_us_get_no_answer(qualifying, tmp_path):
    (tmp_path / "other").mkdir()
    async with Studio.open(tmp_path / "other", 2, bot={"name": "Rival"}) as other:
        await other.write(EVE, "help", "")
        [theirs] = other.new_mail_for(EVE)
    theirs.replace_header("From", "rival@example.test")
    echo = parse(qualifying.last(LIST).as_bytes())
    echo.replace_header("From", LIST.addr_spec)
    del echo["Auto-Submitted"]
    before = len(sent_by_the_bot(qualifying))
    for mail in (theirs, echo):
        await qualifying.studio.server.deliver(BOT.addr_spec, mail.as_bytes())
    await qualifying.studio.catch_up()
    assert len(await qualifying.rows(InboxRow, state="ignored")) == 2
    assert len(sent_by_the_bot(qualifying)) == before


async def test_a_flood_from_strangers_waits_behind_the_players_and_is_not_echoed(
    seated, monkeypatch
):
    monkeypatch.setattr("bot.mail.caps.STRANGERS_PER_DAY", 5)
    await seated.studio.stop_daemon()
    before, now = len(sent_by_the_bot(seated)), seated.studio.clock.now()
    for number in range(70):
        stranger = person(f"S{number}")
        await seated.studio.server.add_user(stranger.addr_spec)
        mail = new_mail(stranger, BOT.addr_spec, "help", "", now)
        await seated.studio.server.deliver(BOT.addr_spec, mail.as_bytes())
    await deliver(seated, ANN, MOVE)
    await seated.studio.start_daemon()
    answered = [delivery.recipient for delivery in sent_by_the_bot(seated)[before:]]
    assert answered[0] == ANN.addr_spec
    assert len(answered) == 1 + 5 + 1
    assert "flood" in seated.last(HOST)["Subject"]
