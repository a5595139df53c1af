"""The transport against Dovecot and Postfix."""

import asyncio
import imaplib
from datetime import UTC
from uuid import uuid4

import pytest

from bot.errors import Outage, UserError
from bot.mail.imap.client import Mailbox
from bot.mail.smtp.client import MailRefused, Sender

pytestmark = [pytest.mark.servers, pytest.mark.usefixtures("quiet_logs")]

MAIL = b"Subject: hello\r\n\r\n.a dot\r\n1. Paris, 42\r\n"
LIMIT = 100_000


@pytest.fixture
def user(mailstack):
    return f"{uuid4().hex}@{mailstack.domain}"


@pytest.fixture
async def connect(mailstack, user):
    """A Mailbox or a Sender on the named port, closed after the test."""
    clients = []

    async def connect(port, address=user, **changes):
        server = mailstack.server(port, user, **changes)
        if port.startswith("imap"):
            clients.append(await Mailbox.open(server))
        else:
            clients.append(Sender(server, address))
            await clients[-1].connect()
        return clients[-1]

    yield connect
    for client in clients:
        await client.close()


@pytest.fixture
def other_client(mailstack, user):
    with imaplib.IMAP4(mailstack.host, mailstack.ports["imap"]) as client:
        client.login(user, mailstack.password)
        yield client


async def next_uids(mailbox, after=0):
    """With no polling, so that a lost wake-up fails the test."""
    async with asyncio.timeout(60):
        while not (uids := await mailbox.uids_after(after)):
            await mailbox.wait(asyncio.Event(), 3600)
    return uids


@pytest.mark.parametrize(
    ("smtp", "imap"), [("smtps", "imaps"), ("submission", "imap"), ("smtp", "imaps")]
)
async def test_a_mail_goes_round(connect, user, smtp, imap):
    sender, mailbox = await connect(smtp), await connect(imap)
    await sender.send(user.replace("@", "+tag@"), MAIL)
    [mail] = await mailbox.fetch(await next_uids(mailbox), LIMIT)
    assert mail.raw.endswith(b"\r\n\r\n.a dot\r\n1. Paris, 42\r\n")
    assert (mail.size, mail.arrived_at.tzinfo) == (len(mail.raw), UTC)
    assert await mailbox.uids_after(mail.uid) == []


@pytest.mark.parametrize("port", ["imaps", "imap", "smtps", "submission"])
async def test_an_untrusted_certificate(connect, port):
    with pytest.raises(UserError, match="ca_file"):
        await connect(port, ca_file=None)


@pytest.mark.parametrize("port", ["imaps", "submission"])
async def test_a_wrong_password(connect, port, tmp_path):
    (tmp_path / "password").write_text("wrong")
    with pytest.raises(UserError, match="refused the password"):
        await connect(port, password_file=tmp_path / "password")


@pytest.mark.parametrize("password", ['a "quoted" back\\slash {5}', "pässwörd ♠"])
async def test_an_awkward_password(mailstack, connect, user, tmp_path, password):
    mailstack.add_user(user, password)
    file = tmp_path / "password"
    file.write_text(password, encoding="utf-8")
    await (await connect("submission", password_file=file)).send(user, MAIL)
    assert await next_uids(await connect("imaps", password_file=file)) == [1]


@pytest.mark.parametrize(
    ("port", "security", "words"),
    [
        ("imap", "tls", "does not speak TLS"),
        ("submission", "tls", "does not speak TLS"),
        ("smtp", "starttls", "does not offer STARTTLS"),
    ],
)
async def test_the_wrong_security_for_a_port(connect, port, security, words):
    with pytest.raises(UserError, match=words):
        await connect(port, security=security)


async def test_a_demand_for_a_login_is_trouble(connect, user):
    with pytest.raises(UserError, match=r"530.*smtp\.security"):
        await (await connect("submission", security="none")).send(user, MAIL)


async def test_a_refused_sender_is_trouble(connect, user):
    with pytest.raises(UserError, match=r"bot\.address"):
        await (await connect("submission", "banned@example.test")).send(user, MAIL)


@pytest.mark.parametrize(("code", "lasting"), [(550, True), (450, False)])
async def test_a_refused_recipient_does_not_stop_the_next(connect, user, code, lasting):
    sender = await connect("submission")
    with pytest.raises(MailRefused) as caught:
        await sender.send(f"refuse-{code}@example.test", MAIL)
    assert (caught.value.code, caught.value.lasting) == (code, lasting)
    await sender.send(user, MAIL)
    assert await next_uids(await connect("imaps")) == [1]


async def test_accepted_mail_is_seen_at_the_first_asking(connect, other_client):
    mailbox = await connect("imaps")
    for uid in range(1, 21):
        other_client.append("INBOX", None, None, MAIL)
        assert await mailbox.uids_after(uid - 1) == [uid]


@pytest.mark.parametrize("fetch_first", [False, True])
async def test_mail_just_before_idle_ends_the_wait(connect, other_client, fetch_first):
    other_client.append("INBOX", None, None, MAIL)
    mailbox = await connect("imaps")
    uids = await mailbox.uids_after(0)
    other_client.append("INBOX", None, None, MAIL)
    if fetch_first:
        await mailbox.fetch(uids, LIMIT)
    await asyncio.wait_for(mailbox.wait(asyncio.Event(), 3600), 20)
    assert await mailbox.uids_after(1) == [2]


async def test_an_oversized_mail_and_nothing_marked_as_read(connect, other_client):
    huge = MAIL + b"a line of a huge attachment\r\n" * 100_000
    for raw in (huge, MAIL):
        other_client.append("INBOX", None, None, raw)
    mails = await (await connect("imaps")).fetch([1, 2], LIMIT)
    expected = [(b"Subject: hello\r\n\r\n", len(huge)), (MAIL, len(MAIL))]
    assert [(mail.raw, mail.size) for mail in mails] == expected
    other_client.select()
    assert other_client.search(None, "UNSEEN") == ("OK", [b"1 2"])


async def test_a_mail_deleted_meanwhile_is_left_out(connect, other_client):
    for _ in range(3):
        other_client.append("INBOX", None, None, MAIL)
    mailbox = await connect("imaps")
    uids = await mailbox.uids_after(0)
    other_client.select()
    other_client.store("2", "+FLAGS", r"\Deleted")
    other_client.expunge()
    assert [mail.uid for mail in await mailbox.fetch(uids, LIMIT)] == [1, 3]


async def test_a_large_backlog(mailstack, connect, user):
    mailbox = await connect("imaps")
    mailstack.plant(user, [MAIL] * 5000)
    uids = await mailbox.uids_after(0)
    assert uids == list(range(1, 5001))
    assert [mail.raw for mail in await mailbox.fetch(uids[-50:], LIMIT)] == [MAIL] * 50


async def test_a_restart_is_an_outage_that_loses_nothing(mailstack, connect, user):
    sender, mailbox = await connect("submission"), await connect("imaps")
    await sender.send(user, MAIL)
    await next_uids(mailbox)
    restart = asyncio.create_task(asyncio.to_thread(mailstack.restart))
    try:
        with pytest.raises(Outage):
            await mailbox.wait(asyncio.Event(), 60)
    finally:
        await restart
    await sender.send(user, MAIL)
    reopened = await connect("imaps")
    assert reopened.uid_validity == mailbox.uid_validity
    assert await next_uids(reopened, after=1)
    assert (await reopened.uids_after(0))[:2] == [1, 2]
