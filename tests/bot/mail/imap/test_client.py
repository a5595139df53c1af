import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.clock import MovableClock
from bot.config import Server
from bot.errors import Outage, UserError
from bot.mail.imap import client
from bot.mail.imap.client import HEADER_LIMIT, Fetched, Mailbox
from bot.simulate.demo.server import MailServer
from tests.support.scripted import HANG_UP, PASSWORD, SILENCE, ScriptedImap

pytestmark = pytest.mark.usefixtures("quiet_logs")

BOT = "bot@example.test"
MAIL = b"Subject: hello\r\n\r\n1. Paris, 42\r\n"
LIMIT = 1_000_000
FACTS = '* 1 FETCH (UID 5 RFC822.SIZE 2 INTERNALDATE " 7-Mar-2031 23:30:00 -0500")\nTAG OK'
ARRIVED = datetime(2031, 3, 8, 4, 30, tzinfo=UTC)


@pytest.fixture
async def practice(monkeypatch):
    monkeypatch.setenv("BUZZPOST_PASSWORD", MailServer.PASSWORD)
    clock = MovableClock()
    clock.advance(timedelta(days=400))
    async with MailServer(clock) as server:
        await server.add_user(BOT)
        yield server


@pytest.fixture
async def mailbox(practice):
    config = Server(host=practice.HOST, port=practice.imap_port, security="none", user=BOT)
    mailbox = await Mailbox.open(config)
    yield mailbox
    await mailbox.close()


@pytest.fixture
async def opened(scripted):
    """A scripted server, and a mailbox on it that has seen all the mail."""
    mailboxes = []

    async def start(timeout=30, **answers):
        server = await scripted(ScriptedImap, **answers)
        mailboxes.append(await Mailbox.open(server.config(), timeout))
        await mailboxes[-1].uids_after(0)
        return server, mailboxes[-1]

    yield start
    for mailbox in mailboxes:
        await mailbox.close()


def waiting(mailbox, wake=None):
    """A wait that fails the test unless something ends it."""
    return asyncio.create_task(asyncio.wait_for(mailbox.wait(wake or asyncio.Event(), 3600), 30))


async def test_mail_comes_back_as_it_arrived(practice, mailbox):
    raw = b"Subject: (\r\n\r\n* 9 EXISTS\r\nA1 OK {5}\r\n\xff)\r\n" + b"line\r\n" * 20_000
    await practice.deliver(BOT, raw)
    [uid] = await mailbox.uids_after(0)
    at = practice.delivered[0].at.replace(microsecond=0)
    assert await mailbox.fetch([uid], LIMIT) == [Fetched(uid, at, raw, len(raw))]


async def test_the_last_mail_is_not_new_again(practice, mailbox):
    assert await mailbox.uids_after(0) == []
    await practice.deliver(BOT, MAIL)
    [uid] = await mailbox.uids_after(0)
    assert await mailbox.uids_after(uid) == []


async def test_a_backlog_is_read_in_order(practice, mailbox):
    raws = [b"Subject: %d\r\n\r\nhi\r\n" % number for number in range(500)]
    for raw in raws:
        await practice.deliver(BOT, raw)
    uids = await mailbox.uids_after(0)
    batches = [await mailbox.fetch(uids[at : at + 50], LIMIT) for at in range(0, len(uids), 50)]
    assert [mail.raw for batch in batches for mail in batch] == raws


async def test_a_hundred_thousand_mails_announced_one_by_one(opened):
    uids = list(range(1, 100_001))
    notices = "".join(f"* {uid} EXISTS\n" for uid in uids)
    found = f"* SEARCH {' '.join(map(str, reversed(uids)))}\nTAG OK"
    _, mailbox = await opened(NOOP=[f"{notices}TAG OK", "TAG OK"], SEARCH=found)
    assert await mailbox.uids_after(0) == uids


async def test_only_the_header_of_an_oversized_mail_is_fetched(practice, mailbox):
    await practice.deliver(BOT, MAIL + b"!")
    await practice.deliver(BOT, MAIL)
    over, at_limit = await mailbox.fetch(await mailbox.uids_after(0), len(MAIL))
    assert (over.raw, over.size) == (b"Subject: hello\r\n\r\n", len(MAIL) + 1)
    assert at_limit.raw == MAIL


async def test_an_oversized_header_is_cut_between_lines(practice, mailbox):
    line = b"X-Padding: " + b"x" * 90 + b"\r\n"
    await practice.deliver(BOT, line * 2000 + MAIL)
    [mail] = await mailbox.fetch(await mailbox.uids_after(0), 1000)
    assert mail.raw == line * (HEADER_LIMIT // len(line))


async def test_an_empty_mail_is_kept_and_a_missing_one_left_out(practice, mailbox):
    await practice.deliver(BOT, b"")
    [uid] = await mailbox.uids_after(0)
    assert [(m.uid, m.raw) for m in await mailbox.fetch([uid - 1, uid], LIMIT)] == [(uid, b"")]
    assert await mailbox.fetch([], LIMIT) == []


@pytest.mark.parametrize(
    "body",
    [
        "* 1 FETCH (UID 5 BODY[] {2}\nhi)",
        "* 1 FETCH (BODY[] {2}\nhi UID 5)",
        "* OK nearly there :)\n* 1 FETCH (UID 5 BODY[] {2}\nhi)",
        "* 1 FETCH (UID 5 FLAGS ())\n* 1 FETCH (UID 5 BODY[] {2}\nhi)\n* 1 FETCH (UID 5 FLAGS ())",
    ],
)
async def test_the_ways_that_servers_lay_out_a_mail(opened, body):
    _, mailbox = await opened(FETCH=[FACTS, f"{body}\nTAG OK"])
    assert await mailbox.fetch([5], LIMIT) == [Fetched(5, ARRIVED, b"hi", 2)]


@pytest.mark.parametrize(
    "answers",
    [
        ["TAG OK"],
        ["* 1 FETCH (UID 5 BODY[] NIL)\nTAG OK"],
        ["* 1 FETCH (UID 5 BODY[] {0}\n)\nTAG OK"],
        ["TAG NO [EXPUNGEISSUED] gone", "TAG OK"],
    ],
)
async def test_a_mail_deleted_between_its_size_and_its_body(opened, answers):
    _, mailbox = await opened(FETCH=[FACTS, *answers], SEARCH="* SEARCH\nTAG OK")
    assert await mailbox.fetch([5], LIMIT) == []


@pytest.mark.parametrize(
    "date",
    [
        "",
        " INTERNALDATE NIL",
        ' INTERNALDATE ""',
        ' INTERNALDATE "last Tuesday"',
        ' INTERNALDATE "00-Jan-0000 00:00:00 +0000"',
        ' INTERNALDATE "01-Jan-1970 00:00:00 +0000"',
    ],
)
async def test_a_mail_with_no_date_arrives_when_it_is_fetched(opened, date):
    facts = f"* 1 FETCH (UID 5 RFC822.SIZE 2{date})\nTAG OK"
    _, mailbox = await opened(FETCH=[facts, facts, "* 1 FETCH (UID 5 BODY[] {2}\nhi)\nTAG OK"])
    assert await mailbox.arrivals([5]) == {}  # so at the first start it is not taken for new
    before = datetime.now(UTC)
    [mail] = await mailbox.fetch([5], LIMIT)
    assert mail.raw == b"hi"
    assert before <= mail.arrived_at <= datetime.now(UTC)


async def test_a_mails_date_and_size_may_come_apart(opened):
    facts = FACTS.replace(" INTERNALDATE", ")\n* 1 FETCH (UID 5 INTERNALDATE")
    _, mailbox = await opened(FETCH=[facts, "* 1 FETCH (UID 5 BODY[] {2}\nhi)\nTAG OK"])
    assert await mailbox.fetch([5], LIMIT) == [Fetched(5, ARRIVED, b"hi", 2)]


@pytest.mark.parametrize(
    ("found", "uids"),
    [
        ('* ESEARCH (TAG "TAG") UID ALL 2,10:12,7', [2, 7, 10, 11, 12]),
        ("* esearch uid count 3 all 6:4 max 6", [4, 5, 6]),
        ('* ESEARCH (TAG "TAG") UID', []),
        ("* search 3 2", [2, 3]),
    ],
)
async def test_the_ways_that_servers_answer_a_search(opened, found, uids):
    _, mailbox = await opened(SEARCH=f"{found}\nTAG ok done")
    assert await mailbox.uids_after(1) == uids


@pytest.mark.parametrize(("versions", "uses"), [("IMAP4rev2", 1), ("IMAP4rev1 IMAP4rev2", 0)])
async def test_imap4rev2_need_not_name_what_it_includes(opened, versions, uses):
    server, mailbox = await opened(CAPABILITY=f"* CAPABILITY {versions}\nTAG OK", LIST="TAG OK")
    await mailbox.wait(asyncio.Event(), 0.05)
    await mailbox.folders(with_status=True)
    assert (server.count(" IDLE"), server.count("RETURN (STATUS")) == (uses, uses)


@pytest.mark.parametrize(
    ("refusal", "kind", "words"),
    [
        ("[OVERQUOTA] Not today", Outage, "for now"),
        ("[ALERT] Account exceeded command or bandwidth limits. (Failure)", Outage, "for now"),
        ("[PRIVACYREQUIRED] Not in clear", UserError, "imap.security"),
    ],
)
async def test_a_refused_login_is_not_always_a_wrong_password(scripted, refusal, kind, words):
    server = await scripted(ScriptedImap, LOGIN=f"TAG NO {refusal}")
    with pytest.raises(kind, match=words):
        await Mailbox.open(server.config())


async def test_a_failed_fetch_is_not_taken_for_a_deleted_mail(opened):
    _, mailbox = await opened(FETCH=[FACTS, "TAG NO disk on fire"])
    with pytest.raises(Outage, match="disk on fire"):
        await mailbox.fetch([5], LIMIT)


@pytest.mark.parametrize(
    "fault", [SILENCE, HANG_UP, "* 1 FETCH (UID 5 BODY[] {900}\nhalf", "Z9 OK"]
)
async def test_a_server_that_dies_in_a_fetch(opened, fault):
    _, mailbox = await opened(timeout=1, FETCH=[FACTS, fault])
    with pytest.raises(Outage):
        await mailbox.fetch([5], LIMIT)
    with pytest.raises(Outage):
        await mailbox.uids_after(0)


async def test_mail_just_before_idle_ends_the_wait(practice, mailbox):
    await mailbox.uids_after(0)
    await practice.deliver(BOT, MAIL)
    await waiting(mailbox)
    assert len(await mailbox.uids_after(0)) == 1


async def test_a_notice_that_rode_on_the_search_ends_the_wait(opened):
    server, mailbox = await opened(SEARCH="* SEARCH 5\n* 2 EXISTS\nTAG OK")
    await waiting(mailbox)
    assert server.count("IDLE") == 0


@pytest.mark.parametrize("notice", ["* 2 EXISTS", "* 1 EXPUNGE\r\n* 1 EXISTS"])
async def test_mail_during_idle_ends_the_wait(opened, notice):
    server, mailbox = await opened()
    wait = waiting(mailbox)
    await server.hears("IDLE")
    server.say(notice)
    await wait
    assert server.heard[-1] == "DONE"


async def test_a_fast_poll_asks_for_news_and_waits_for_no_push(opened):
    server, mailbox = await opened(NOOP=["TAG OK", "TAG OK", "* 2 EXISTS\nTAG OK"])
    await asyncio.wait_for(mailbox.wait(asyncio.Event(), 600, poll=0.01), 30)
    assert (server.count("NOOP"), server.count("IDLE")) == (3, 0)


async def test_idle_is_renewed_and_outlasts_notices_of_nothing_new(opened, monkeypatch):
    monkeypatch.setattr(client, "IDLE_SECONDS", 0.01)
    server, mailbox = await opened(IDLE="+ idling\n* OK still here\n* 1 EXISTS")
    wake = asyncio.Event()
    wait = waiting(mailbox, wake)
    await server.hears("IDLE", times=3)
    assert not wait.done()
    wake.set()
    await wait
    assert wake.is_set()


async def test_done_is_held_until_the_server_has_begun_to_idle(opened):
    server, mailbox = await opened(timeout=1, IDLE=SILENCE)
    with pytest.raises(Outage, match="stopped answering"):
        await mailbox.wait(asyncio.Event(), 0.05)
    assert server.count("DONE") == 0


@pytest.mark.parametrize(
    ("answers", "idles"),
    [({}, 2), ({"CAPABILITY": "* CAPABILITY IMAP4rev1\nTAG OK"}, 0), ({"IDLE": "TAG BAD no"}, 1)],
)
async def test_a_wait_runs_out_with_or_without_idle(opened, answers, idles):
    server, mailbox = await opened(**answers)
    for _ in range(2):
        await mailbox.wait(asyncio.Event(), 0.05)
    assert await mailbox.uids_after(0) == [5]
    assert server.count("IDLE") == idles


async def test_a_lost_connection_ends_the_wait(opened):
    server, mailbox = await opened(timeout=3600)
    wait = waiting(mailbox)
    await server.hears("IDLE")
    await server.hang_up()
    with pytest.raises(Outage, match="dropped"):
        await wait


async def test_a_cancelled_wait_leaves_the_mailbox_usable(opened):
    server, mailbox = await opened()
    wait = waiting(mailbox)
    await server.hears("IDLE")
    wait.cancel()
    await asyncio.wait([wait])
    assert wait.cancelled()
    assert await mailbox.uids_after(0) == [5]


async def test_closing_gives_up_on_a_silent_server(opened, monkeypatch):
    monkeypatch.setattr(client, "GOODBYE_SECONDS", 0.05)
    _, mailbox = await opened(timeout=3600, LOGOUT=SILENCE)
    await mailbox.close()
    with pytest.raises(Outage):
        await mailbox.uids_after(0)


async def test_the_user_and_password_are_quoted(scripted, monkeypatch):
    monkeypatch.setenv("BUZZPOST_PASSWORD", 'a "b" \\c')
    server = await scripted(ScriptedImap)
    await (await Mailbox.open(server.config(user="DOMAIN\\the bot"))).close()
    assert server.count(r'LOGIN "DOMAIN\\the bot" "a \"b\" \\c"') == 1


async def test_a_non_ascii_password_needs_auth_plain(scripted, monkeypatch):
    monkeypatch.setenv("BUZZPOST_PASSWORD", "pässword")
    with pytest.raises(UserError, match="only plain ASCII"):
        await Mailbox.open((await scripted(ScriptedImap)).config())


async def test_a_garbled_answer_to_login_does_not_log_the_password(scripted, caplog):
    server = await scripted(ScriptedImap, LOGIN="Z9 OK wrong tag")
    with pytest.raises(Outage):
        await Mailbox.open(server.config())
    assert PASSWORD not in caplog.text


async def test_preauth_cannot_talk_us_out_of_starttls(scripted):
    server = await scripted(ScriptedImap, "starttls", greeting="* PREAUTH come in")
    with pytest.raises(UserError, match="STARTTLS"):
        await Mailbox.open(server.config())


async def test_a_mailbox_without_uidvalidity(scripted):
    with pytest.raises(UserError, match="UIDVALIDITY"):
        await Mailbox.open((await scripted(ScriptedImap, SELECT="TAG OK")).config())
