import asyncio
from base64 import b64encode
from contextlib import suppress

import pytest

from bot.errors import Outage, UserError
from bot.mail.smtp import client
from bot.mail.smtp.client import MailRefused, Sender
from tests.support.scripted import HANG_UP, SILENCE, ScriptedSmtp

pytestmark = pytest.mark.usefixtures("quiet_logs")

ANN = "ann@example.test"
MAIL = b"Subject: hello\r\n\r\n.a dot\r\n"


@pytest.fixture
async def pair(scripted):
    """A scripted server, and a sender that has not yet connected to it."""
    senders = []

    async def start(security="none", timeout=30, **answers):
        server = await scripted(ScriptedSmtp, security, **answers)
        senders.append(Sender(server.config(), "bot@example.test", timeout))
        return server, senders[-1]

    yield start
    for sender in senders:
        await sender.close()


async def test_a_mail_goes_out_unchanged(pair):
    server, sender = await pair()
    await sender.send(ANN, MAIL)
    envelope = ["MAIL FROM:<bot@example.test>", f"RCPT TO:<{ANN}>", "DATA"]
    assert server.heard[2:] == [*envelope, "Subject: hello", "", "..a dot", "."]


async def test_mails_take_turns_on_one_connection(pair):
    server, sender = await pair()
    await asyncio.gather(*(sender.send(ANN, MAIL) for _ in range(5)))
    assert (server.connections, server.heard.count(".")) == (1, 5)


async def test_a_loopback_server_without_auth_needs_no_password(pair, monkeypatch):
    server, sender = await pair(EHLO="250 hello")
    monkeypatch.delenv("BUZZPOST_PASSWORD")
    await sender.send(ANN, MAIL)
    assert (server.count("AUTH"), server.heard[-1]) == (0, ".")


@pytest.mark.parametrize("security", ["none", "tls", "starttls"])
async def test_a_connection_closed_between_mails_is_replaced(pair, security):
    server, sender = await pair(security)
    await sender.connect()
    await server.hang_up()
    await sender.send(ANN, MAIL)
    assert (server.connections, server.heard.count(".")) == (2, 1)


@pytest.mark.parametrize("step", ["MAIL", "RCPT"])
@pytest.mark.parametrize("stale", [SILENCE, HANG_UP, "421 idle too long", "530 log in again"])
async def test_a_stale_connection_is_replaced(pair, step, stale):
    server, sender = await pair(timeout=1, **{step: [stale, "250 ok"]})
    await sender.connect()
    await sender.send(ANN, MAIL)
    assert (server.connections, server.heard.count(".")) == (2, 1)


async def test_it_reconnects_only_once(pair):
    server, sender = await pair(MAIL=HANG_UP)
    await sender.connect()
    with pytest.raises(Outage):
        await sender.send(ANN, MAIL)
    assert server.connections == 2


@pytest.mark.parametrize("fault", [SILENCE, HANG_UP])
async def test_a_mail_that_may_have_been_delivered_is_not_sent_again(pair, fault):
    server, sender = await pair(timeout=1, **{".": fault})
    await sender.connect()
    with pytest.raises(Outage):
        await sender.send(ANN, MAIL)
    assert server.heard.count(".") == 1


async def test_a_mail_that_keeps_breaking_the_connection_is_put_off_alone(pair):
    _, sender = await pair(**{".": [HANG_UP, HANG_UP, ScriptedSmtp.USUAL["."]]})
    with pytest.raises(Outage):
        await sender.send(ANN, MAIL)
    with pytest.raises(MailRefused) as caught:
        await sender.send(ANN, MAIL)
    assert not caught.value.lasting
    await sender.send("bob@example.test", MAIL)


@pytest.mark.parametrize("fault", ["421 4.7.0 Not to her", HANG_UP])
async def test_a_recipient_who_keeps_breaking_the_connection_is_put_off_alone(pair, fault):
    server, sender = await pair(RCPT=fault)
    await sender.connect()
    with pytest.raises(Outage):
        await sender.send(ANN, MAIL)
    for _ in range(2):
        with pytest.raises(MailRefused) as caught:
            await sender.send(ANN, MAIL)
        assert not caught.value.lasting
        server.answers["RCPT"] = ["250 ok", fault]
        await sender.send("bob@example.test", MAIL)
    server.answers["RCPT"] = ["250 ok", fault]
    await sender.send(ANN, MAIL)
    with pytest.raises(Outage):
        await sender.send(ANN, MAIL)
    assert server.heard.count(".") == 3


async def test_a_server_that_takes_no_sender_is_never_blamed_on_a_mail(pair):
    _, sender = await pair(MAIL="421 4.3.2 Shutting down")
    for _ in range(3):
        with pytest.raises(Outage):
            await sender.send(ANN, MAIL)


async def test_a_long_secret_does_not_make_too_long_a_command(pair, monkeypatch):
    secret = b64encode(b"\0bot@example.test\0" + b"x" * 400).decode()
    server, sender = await pair(AUTH="334 ", **{secret: "235 welcome"})
    monkeypatch.setenv("BUZZPOST_PASSWORD", "x" * 400)
    await sender.connect()
    assert server.heard[1:] == ["AUTH PLAIN", secret]


async def test_a_refused_mechanism_is_not_taken_for_a_wrong_password(pair):
    _, sender = await pair(AUTH="504 5.5.4 Not without TLS")
    with pytest.raises(UserError, match="does not take a password"):
        await sender.connect()


@pytest.mark.parametrize(
    ("step", "answer", "lasting"),
    [
        ("RCPT", "550 5.1.1 No such user", True),
        ("RCPT", "554 5.7.1 Relay access denied", True),
        ("RCPT", "450 4.2.1 Try again later", False),
        (".", "552 5.3.4 Too big", True),
        (".", "451 4.3.0 Queue error", False),
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded", False),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", False),
        (".", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", False),
        (".", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException", False),
        (".", "550 5.2.255 Sender throttled due to continuous invalid recipients errors", False),
        (".", "550 5.2.2 Submission quota exceeded", False),
        ("RCPT", "550 5.1.90 You've reached your 24 hour limit for message recipients", False),
        ("RCPT", "552 5.2.2 The mailbox is over quota", True),
        (".", "550 5.4.6 Unusual sending activity detected", False),
        ("DATA", "554 5.7.1 Data command rejected: only 10 messages per day", False),
        ("RCPT", "550 5.1.1 undeliverable address: host mx said: 554 Client host rejected", True),
    ],
)
async def test_a_refusal_is_about_one_mail(pair, step, answer, lasting):
    server, sender = await pair(**{step: [answer, ScriptedSmtp.USUAL[step]]})
    with pytest.raises(MailRefused) as caught:
        await sender.send(ANN, MAIL)
    refused = caught.value
    assert (f"{refused.code} {refused.reason}", refused.lasting) == (answer, lasting)
    await sender.send(ANN, MAIL)
    assert (server.connections, server.count("RSET")) == (1, 1)


@pytest.mark.parametrize(
    ("step", "answer", "kind", "words"),
    [
        ("MAIL", "550 Not you", UserError, "bot.address"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", UserError, "bot.address"),
        (".", "554 5.2.252 SendAsDenied", UserError, "bot.address"),
        (".", "553 Relaying disallowed", UserError, "bot.address"),
        (".", "553 Relaying disallowed as bot@example.test", UserError, "Reply-To"),
        (".", "553 Sender is not allowed to relay emails", UserError, "bot.address"),
        ("MAIL", "530 5.7.0 Must issue a STARTTLS command first", UserError, "smtp.security"),
        ("RCPT", "550 Authentication required", UserError, "smtp.user"),
        ("RCPT", "554 5.7.1 Client host rejected: Access denied", UserError, "smtp.user"),
        ("MAIL", "452 4.3.1 Out of space", Outage, "Out of space"),
        ("RCPT", "421 4.3.2 Shutting down", Outage, "Shutting down"),
    ],
)
async def test_a_refusal_of_us_is_not_blamed_on_the_mail(pair, step, answer, kind, words):
    _, sender = await pair(**{step: answer})
    with pytest.raises(kind, match=words) as caught:
        await sender.send(ANN, MAIL)
    assert isinstance(caught.value, Outage) == (kind is Outage)


async def test_no_relaying_without_a_login_is_about_our_set_up(pair):
    _, sender = await pair(EHLO="250 hello", RCPT="554 5.7.1 Relay access denied")
    with pytest.raises(UserError, match="logging in"):
        await sender.send(ANN, MAIL)


async def test_an_unknown_user_behind_a_relay_is_about_one_mail(pair):
    _, sender = await pair(EHLO="250 hello", RCPT="550 5.1.1 User unknown in relay recipient table")
    with pytest.raises(MailRefused):
        await sender.send(ANN, MAIL)


async def test_an_address_cannot_pass_for_the_servers_verdict(pair):
    _, sender = await pair(RCPT="550 5.1.1 <SendAsDenied@example.test>: No such user")
    with pytest.raises(MailRefused):
        await sender.send("sendasdenied@example.test", MAIL)


@pytest.mark.parametrize(
    "answer",
    [
        "553 Relaying disallowed. Invalid Domain - gmial.test",
        "421 Too many messages to gmial.test.",
    ],
)
async def test_a_refusal_that_names_the_recipients_domain_holds_up_nobody_else(pair, answer):
    _, sender = await pair(**{".": answer})
    with pytest.raises(MailRefused):
        with suppress(Outage):
            await sender.send("ann@gmial.test", MAIL)
        await sender.send("ann@gmial.test", MAIL)


async def test_a_reason_is_one_printable_line(pair):
    _, sender = await pair(RCPT="550-caf\udce9\x1b\n550 closed")
    with pytest.raises(MailRefused, match=r"^550 caf closed$"):
        await sender.send(ANN, MAIL)


@pytest.mark.parametrize(
    "recipient", ["", "a b@example.test", f"{ANN}\r\nRSET", f"x <{ANN}>", "zoë@example.test"]
)
async def test_an_address_that_cannot_be_sent_to(pair, recipient):
    server, sender = await pair()
    with pytest.raises(MailRefused) as caught:
        await sender.send(recipient, MAIL)
    assert caught.value.lasting
    assert server.count("RCPT") == 0


async def test_non_ascii_mail_is_declared(pair):
    server, sender = await pair(EHLO="250-hello\n250-8BITMIME\n250 SMTPUTF8")
    await sender.send("zoë@example.test", MAIL + "♠\r\n".encode())
    assert server.heard[1].endswith(" BODY=8BITMIME SMTPUTF8")
    assert server.heard[2] == "RCPT TO:<zoë@example.test>"


async def test_a_cancelled_mail_does_not_spoil_the_next(pair):
    server, sender = await pair(RCPT=[SILENCE, "250 ok"])
    sending = asyncio.create_task(sender.send(ANN, MAIL))
    await server.hears("RCPT")
    sending.cancel()
    await sender.send(ANN, MAIL)
    assert sending.cancelled()
    assert (server.connections, server.heard.count(".")) == (2, 1)


async def test_closing_gives_up_on_a_silent_server(pair, monkeypatch):
    monkeypatch.setattr(client, "GOODBYE_SECONDS", 0.05)
    server, sender = await pair(timeout=3600, QUIT=SILENCE)
    await sender.connect()
    await sender.close()
    await sender.send(ANN, MAIL)
    assert server.connections == 2
