"""Providers that want less of us, each in its reported words, and servers with other quirks."""

import asyncio
from contextlib import suppress

import pytest

from bot.commands.host.health import health
from bot.daemon.main import Daemon
from bot.errors import Outage, UserError
from bot.mail.imap.client import Mailbox
from bot.mail.outbox import tell_hosts
from bot.mail.smtp.client import MailRefused, Sender
from bot.store.models import OutboxRow
from tests.support.scripted import HANG_UP, ScriptedImap, ScriptedSmtp

BACKOFF = "Request is throttled. Suggested Backoff Time: 299961 milliseconds"
NOT_CONNECTED = "User is authenticated but not connected."
BANDWIDTH = "[OVERQUOTA] Account exceeded command or bandwidth limits."
LOGINS = "454 4.7.0 Too many login attempts, please try again later."
EMPTY = {
    "SELECT": "* 0 EXISTS\n* OK [UIDVALIDITY 7] valid\nTAG OK done",
    "SEARCH": "* SEARCH\nTAG OK done",
    "LIST": '* LIST () "/" INBOX\n* LIST () "/" Junk\nTAG OK done',
    "STATUS": "* STATUS Junk (UIDVALIDITY 7 UIDNEXT 1)\nTAG OK done",
}


@pytest.fixture
async def pauses_of(bare_store, scripted):
    """Runs a daemon that has taken over, and gives its first pauses, which take no time."""

    async def run(count, imap=None, smtp=None):
        servers = [
            await scripted(ScriptedImap, **EMPTY | (imap or {})),
            await scripted(ScriptedSmtp, **smtp or {}),
        ]
        config, pauses = bare_store.config, []
        bare_store.config = config.model_copy(
            update={
                name: getattr(config, name).model_copy(update={"port": server.port})
                for name, server in zip(("imap", "smtp"), servers, strict=True)
            }
        )
        await bare_store.run(tell_hosts, "clock_back", seconds=60, moved=0)

        class Hurried(Daemon):
            async def _schedule(self):
                await self._stopping.wait()

            _keep_site = _schedule

            async def _rest(self, seconds):
                pauses.append(seconds)
                if len(pauses) == count:
                    self.stop()

        daemon = Hurried(bare_store)
        daemon.may_give_up = False
        await asyncio.wait_for(daemon.run(), 60)
        return pauses, servers, await bare_store.run(health)

    return run


@pytest.mark.parametrize(
    ("step", "answer", "first"),
    [
        ("greeting", f"* BYE {BANDWIDTH}", 60),
        ("LOGIN", "TAG NO [ALERT] Too many simultaneous connections. (Failure)", 60),
        ("LOGIN", f"TAG NO {BACKOFF}", 299.961),
        ("SELECT", f"TAG BAD {NOT_CONNECTED}", 60),
        ("SEARCH", f"TAG BAD {BACKOFF}", 299.961),
        ("LIST", f"TAG BAD {BACKOFF}\n* BYE Connection closed. 14", 299.961),
        ("STATUS", f"TAG NO {BACKOFF}", 299.961),
        ("IDLE", f"TAG BAD {BACKOFF}", 299.961),
    ],
)
async def test_a_throttling_imap_server_is_left_alone(pauses_of, step, answer, first):
    # An IDLE that is refused at once is seen to be so when the wait ends.
    imap = {step: answer + "\n* 1 EXISTS" * (step == "IDLE")}
    pauses, (server, _), status = await pauses_of(5, imap=imap)
    assert pauses == [max(first, each) for each in (60, 120, 240, 480, 900)]
    assert server.connections == 5
    assert "is throttling us" in status["imap"]["trouble"]
    assert status["unread_folders"] == status["passed_over"] == []


@pytest.mark.parametrize(
    ("step", "answer", "words"),
    [
        ("greeting", "421 4.7.0 Too many concurrent connections", "concurrent connections"),
        ("AUTH", LOGINS, "Too many login"),
        ("MAIL", "421 4.7.0 Try again later, closing connection. (MAIL)", "Try again later"),
        ("RCPT", "421 4.4.2 Message submission rate for this client has exceeded", "rate"),
        (".", "421 4.7.28 Your mail has been temporarily rate limited", "rate limited"),
    ],
)
async def test_a_throttling_smtp_server_is_left_alone(pauses_of, bare_store, step, answer, words):
    pauses, (_, server), status = await pauses_of(3, smtp={step: answer})
    assert (pauses, server.connections) == ([60, 120, 240], 3)
    assert words in status["smtp"]["trouble"]
    rows = await bare_store.run(lambda work: work.db.query(OutboxRow).all())
    assert {(row.state, row.attempts) for row in rows} == {("owed", 0)}


async def test_the_pauses_grow_though_each_session_begins_well(pauses_of):
    idle = ["+ idling\n* 1 EXISTS", HANG_UP] * 4
    pauses, _, _ = await pauses_of(4, imap={"IDLE": idle})
    assert pauses == [0.25, 0.5, 1, 2]


async def test_a_goodbye_may_say_that_we_are_throttled(scripted):
    server = await scripted(ScriptedImap, NOOP=f"* BYE {BANDWIDTH}\nTAG OK")
    mailbox = await Mailbox.open(server.config())
    server.answers["SEARCH"] = HANG_UP
    with pytest.raises(Outage, match=r"throttling.*bandwidth limits"):
        await mailbox.uids_after(0)
    await mailbox.close()


async def test_names_cannot_pass_for_throttling(scripted):
    imap = await scripted(ScriptedImap, EXAMINE="TAG NO Mailbox doesn't exist: Throttled")
    mailbox = await Mailbox.open(imap.config())
    with pytest.raises(Outage, match="refused for now"):
        await mailbox.turn_to("Throttled")
    await mailbox.close()
    smtp = await scripted(ScriptedSmtp, RCPT="421 4.7.0 <throttled@example.test>: Not now")
    sender = Sender(smtp.config(), "bot@example.test")
    with suppress(Outage):
        await sender.send("throttled@example.test", b"")
    with pytest.raises(MailRefused):
        await sender.send("throttled@example.test", b"")


async def test_an_empty_folder_that_cannot_be_searched_holds_no_mail(scripted):
    server = await scripted(ScriptedImap, **EMPTY | {"SEARCH": "TAG NO no such message"})
    mailbox = await Mailbox.open(server.config())
    assert await mailbox.uids_after(0) == []
    server.answers["NOOP"] = "* 1 EXISTS\nTAG OK"
    with pytest.raises(Outage, match="no such message"):
        await mailbox.uids_after(0)
    server.answers["NOOP"] = "* 1 EXPUNGE\nTAG OK"
    assert await mailbox.uids_after(1) == []
    await mailbox.close()


@pytest.mark.parametrize(
    ("why", "advice"),
    [
        ("SmtpClientAuthentication is disabled for the Mailbox.", "mailbox at another provider"),
        ("basic authentication is disabled.", "Microsoft needs OAuth2"),
    ],
)
async def test_microsofts_refusals_get_advice_that_can_help(scripted, why, advice):
    server = await scripted(ScriptedSmtp, AUTH=f"535 5.7.139 Authentication unsuccessful, {why}")
    with pytest.raises(UserError, match=rf"5\.7\.139.*{advice}") as caught:
        await Sender(server.config(), "bot@example.test").connect()
    assert "app password" not in str(caught.value)
