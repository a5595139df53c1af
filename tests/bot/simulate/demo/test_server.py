import asyncio

import pytest

from bot.clock import Clock
from bot.config import Server
from bot.errors import Outage, UserError
from bot.mail.imap.client import Mailbox
from bot.mail.smtp.client import MailRefused, Sender
from bot.simulate.demo.server import MailServer

pytestmark = [pytest.mark.usefixtures("quiet_logs"), pytest.mark.filterwarnings("error")]

ANN = "ann@example.test"
MAIL = b"Subject: hello\r\n\r\nhi\r\n"


@pytest.fixture
async def server(monkeypatch):
    monkeypatch.setenv("BUZZPOST_PASSWORD", MailServer.PASSWORD)
    async with MailServer(Clock()) as server:
        await server.add_user(ANN)
        yield server


def config(port):
    return Server(host=MailServer.HOST, port=port, security="none", user=ANN)


async def send(server, recipient, raw=MAIL):
    sender = Sender(config(server.smtp_port), ANN)
    try:
        await sender.send(recipient, raw)
    finally:
        await sender.close()


async def read(server):
    mailbox = await Mailbox.open(config(server.imap_port))
    mails = await mailbox.fetch(await mailbox.uids_after(0), 1000)
    await mailbox.close()
    return mailbox.uid_validity, mails


async def test_a_plus_address_lands_in_the_users_inbox(server):
    await send(server, "Ann+TAG@example.test")
    _, [mail] = await read(server)
    assert mail.raw == MAIL
    assert [(d.recipient, d.raw) for d in server.delivered] == [("Ann+TAG@example.test", MAIL)]


async def test_a_malformed_header_is_delivered(server):
    raw = b"Message-ID: <>\r\nFrom: a@\r\n\r\nhi\r\n"
    await send(server, ANN, raw)
    _, [mail] = await read(server)
    assert mail.raw == raw


async def test_an_unknown_recipient_is_refused(server):
    with pytest.raises(MailRefused, match="550"):
        await send(server, "nobody@example.test")
    assert server.delivered == []


async def test_both_servers_check_the_password(server, monkeypatch):
    monkeypatch.setenv("BUZZPOST_PASSWORD", "wrong")
    for attempt in (send(server, ANN), read(server)):
        with pytest.raises(UserError, match="refused the password"):
            await attempt


async def test_an_outage_drops_connections_and_keeps_the_mail(server):
    await send(server, ANN)
    before = await read(server)
    mailbox = await Mailbox.open(config(server.imap_port))
    await mailbox.uids_after(0)
    sender = Sender(config(server.smtp_port), ANN)
    await sender.connect()
    wait = asyncio.create_task(mailbox.wait(asyncio.Event(), 30))
    await server.stop()
    for attempt in (wait, sender.send(ANN, MAIL), read(server)):
        with pytest.raises(Outage):
            await attempt
    await server.start()
    assert await read(server) == before


@pytest.mark.parametrize("turns", range(10))
async def test_stopping_catches_clients_that_are_just_connecting(server, turns):
    attempts = asyncio.gather(send(server, ANN), read(server), return_exceptions=True)
    for _ in range(turns):
        await asyncio.sleep(0)
    await server.stop()
    assert [type(outcome) for outcome in await attempts] == [Outage, Outage]


async def test_renumbering_keeps_the_mail_and_changes_its_numbers(server):
    await server.deliver(ANN, MAIL)
    for _ in range(2):
        old_validity, [old] = await read(server)
        await server.renumber(ANN)
        new_validity, [new] = await read(server)
        assert (new.raw, new.arrived_at) == (old.raw, old.arrived_at)
        assert new_validity > old_validity
        assert new.uid != old.uid
