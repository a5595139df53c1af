"""docs/running/security.md says whom we defend against."""

import logging
import re

import pytest

from bot.mail.authentication import fails_dmarc
from bot.mail.message import Incoming
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import new_mail, reply_to, text_of
from bot.store.models import Entrant, SeatRow, Token, Turn
from tests.support.season import ANN, BOB, CY, EVE, SETTLE

MOVE = "1. Lima, 42"


async def moved(season):
    return [turn.seat for turn in await season.rows(Turn) if turn.moves]


async def test_a_forged_from_moves_nothing_and_the_forger_learns_nothing(seated):
    await seated.reply(ANN, MOVE)
    await seated.studio.server.add_user(EVE.addr_spec)
    for subject in ("My move", "[ref aaaaaaaaaaaa]", seated.announcement()["Subject"]):
        for text in ("1. Quito, 7", "status", "withdraw", "confirm", "name: Eve"):
            mail = new_mail(ANN, BOT.addr_spec, subject, text, seated.studio.clock.now())
            mail["Reply-To"] = EVE
            await seated.studio.send(mail)
    assert seated.mail(EVE) == []
    [turn] = await seated.rows(Turn, seat=1)
    assert turn.moves["q1"]["move"]["answer"] == "Lima"
    [seat] = await seated.rows(SeatRow, seat=1)
    assert (seat.person.name, seat.state) == ("Ann", "playing")


async def test_a_stale_token_moves_nothing(seated):
    old = seated.last(ANN)
    await seated.all_pass(ANN, BOB, CY)
    await seated.wait(SETTLE)
    assert "already closed" in await seated.reply(ANN, "1 2 3 4 5", old)
    assert await seated.step() == (2, "open")
    assert await moved(seated) == [1, 2, 3]


async def test_a_public_token_never_changes_an_entry_or_plays_a_move(qualifying):
    await qualifying.enter(ANN, 0)
    [before] = await qualifying.rows(Entrant)
    await qualifying.enter(ANN, 999)
    await qualifying.reply(ANN, "My guess is 7\nstatus", qualifying.announcement())
    assert [entrant.entry for entrant in await qualifying.rows(Entrant)] == [before.entry]
    await qualifying.seat((BOB, CY))
    await qualifying.reply(ANN, MOVE, qualifying.announcement())
    assert await moved(qualifying) == []


async def test_a_players_token_gives_no_commands_even_from_the_hosts_address(seated):
    await seated.reply(HOST, "cancel\nconfirm\npause", seated.last(ANN))
    assert (await seated.episode()).paused_at is None
    assert "changed nothing" in seated.text(HOST)


@pytest.mark.parametrize(
    ("headers", "receiver", "fails"),
    [
        (
            ["mx.example.org; spf=pass; dmarc=fail (p=NONE) header.from=a.example"],
            "mx.example.org",
            True,
        ),
        (["MX.Example.org 1;\n\tDMARC = Fail"], "mx.example.org", True),
        (["mx.example.org; dmarc=fail", "mx.example.org; dmarc=pass"], "mx.example.org", True),
        (["mx.example.org; dmarc=pass", "mx.example.org; dmarc=fail"], "mx.example.org", False),
        (["bimi.example; bimi=none", "dmarc.example; dmarc=fail"], "dmarc.example", True),
        (["mx.example.org; dkim=none", "mx.example.org; dmarc=fail"], "mx.example.org", True),
        ([f"mx.example.org;{' dkim=none;' * 400} dmarc=fail"], "mx.example.org", True),
        (["evil.example; dmarc=fail"], "mx.example.org", True),
        (
            ['mx.example.org; spf=pass (a (b; dmarc=fail) c) x="; dmarc=fail"'],
            "mx.example.org",
            False,
        ),
        (["mx.example.org; dmarc=none"], "mx.example.org", False),
        (
            ["spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=a; dmarc=fail action=none"],
            "microsoft",
            True,
        ),
        (["mx.microsoft.com 1; spf=fail;dmarc=fail action=none"], "microsoft", True),
        (["spf=fail; dmarc=fail", "mx.microsoft.com 1; dmarc=pass"], "mx.microsoft.com", True),
        (["mx3.messagingengine.com; dmarc=fail"], "messagingengine.com", True),
        (["phl-mx-04.messagingengine.com; dmarc=fail"], "messagingengine.com", True),
        (["notexample.org; dmarc=pass", "mx1.example.org; dmarc=fail"], "example.org", True),
        (["mx1.example.org; dmarc=fail", "example.org; dmarc=pass"], "example.org", True),
        (["example.org; dmarc=none", "a.example.org; dmarc=fail"], "example.org", False),
        (['(by) "mx.example.org" 1; dmarc (v) / 1 (is) = fail'], "mx.example.org", True),
        (['mx.example.org; spf=none (a"b (c)) x="("; dmarc=fail (")'], "mx.example.org", True),
        (["mx.example.org; dmarc=fail"], None, True),
        (["mx.example.org; dmarc=pass", "relay.example; dmarc=fail"], None, False),
        ([], "mx.example.org", False),
    ],
)
def test_the_topmost_verdict_counts_and_so_does_our_receivers(headers, receiver, fails):
    raw = (
        "".join(f"Authentication-Results: {header}\n" for header in headers)
        + "From: a@a.example\n\n"
    )
    assert fails_dmarc(Incoming(raw.encode()), receiver) is fails


@pytest.mark.config(bot={"trusted_receiver": "MX.example.test"})
async def test_a_stolen_token_is_no_use_to_a_sender_who_fails_dmarc(seated):
    for verdict, expected in (("fail", []), ("pass", [1])):
        mail = reply_to(seated.last(ANN), ANN, MOVE, seated.studio.clock.now())
        mail["Authentication-Results"] = f"mx.example.test; dmarc={verdict}"
        await seated.studio.send(mail)
        assert await moved(seated) == expected


async def test_no_password_token_or_secret_reaches_a_log_or_an_error(seated, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "buzzpost")
    secret = (await seated.episode()).secret

    def tell_all(work, reply, *_):
        raise ValueError(f"{reply.mail.subject} {reply.mail.header('to')} {secret}")

    await seated.reply(BOB, MOVE)
    monkeypatch.setattr("bot.intake.contestants.take_move", tell_all)
    await seated.reply(ANN, MOVE)
    ours = [r.getMessage() for r in caplog.records if not re.match("mail.log|pymap", r.name)]
    said = "\n".join([*ours, text_of(seated.last(HOST))])
    assert "ValueError" in said
    tokens = [row.token for row in await seated.rows(Token)]
    assert [s for s in (secret, seated.studio.server.PASSWORD, *tokens) if s in said] == []
