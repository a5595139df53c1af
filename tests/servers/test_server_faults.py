"""Whatever befalls Dovecot and Postfix, a reply counts exactly once and nobody is defaulted.

In each test Bob and Cy have moved, and the fault meets Ann's reply.
"""

import json
from datetime import timedelta

import pytest

from bot.commands.host import health
from bot.mail.imap.protocol import quoted
from bot.mail.retries import LASTING, LONGEST_REST
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import reply_to, text_of
from bot.store.models import InboxRow, OutboxRow
from bot.store.work import Work
from tests.support.command import buzzpost
from tests.support.fault_studio import FaultStudio, eventually
from tests.support.season import ANN, BOB, CY, REPLY, Season

pytestmark = pytest.mark.servers
MINUTE = timedelta(minutes=1)
PAST_THE_DEADLINE = REPLY + MINUTE
MOVE = "1. walrus, 42\n2. pass\n3. pass\n4. pass\n5. pass"


@pytest.fixture
async def season(request, mailstack, tmp_path):
    async with FaultStudio.open(mailstack, tmp_path, **getattr(request, "param", {})) as studio:
        season = Season(studio)
        await season.command("open net-poker")
        for off_by, player in enumerate((ANN, BOB, CY)):
            await season.enter(player, off_by)
        await season.wait(2 * MINUTE)
        await season.all_pass(BOB, CY)
        yield season


@pytest.fixture
def studio(season):
    return season.studio


@pytest.fixture
def reply(season, studio):
    return reply_to(season.last(ANN), ANN, MOVE, studio.clock.now())


async def assert_counted_once(season):
    async def step_has_closed():
        await season.wait(5 * MINUTE)
        return await season.step() == (2, "open")

    await eventually(step_has_closed)
    await season.studio.catch_up()
    assert await season.events("missed_deadline") == []
    assert (await season.events("toss_up_closed"))[0]["answer"] == "walrus"
    assert await season.studio.count(sender=ANN.addr_spec) == 2  # with her entry
    owed = await season.rows(OutboxRow, recipient=ANN.addr_spec)
    assert [row.template for row in owed].count("receipt") == 1
    assert {mail["Message-ID"] for mail in season.mail(ANN)} == {row.message_id for row in owed}


async def has_trouble(studio, server, words=""):
    noted = await studio.store.run(Work.recall, server)
    return bool(noted["trouble"]) and words in noted["trouble"]


def told(season, words):
    return [text_of(mail) for mail in season.mail(HOST) if words in mail["Subject"]]


def move_last_mail(studio, folder):
    with studio.mail_client() as client:
        client.create(quoted(folder))
        _, [last] = client.select()
        assert client._simple_command("MOVE", last, quoted(folder))[0] == "OK"


async def test_dovecot_restarts_across_a_deadline(season, studio, reply, mailstack):
    with mailstack.without("dovecot"):
        await eventually(lambda: has_trouble(studio, "imap"))
        await studio.post(reply)
        await eventually(lambda: any(mailstack.dir.glob("queue/deferred/*/*")))
        studio.clock.advance(PAST_THE_DEADLINE)
    await studio.catch_up()
    assert await season.step() == (1, "open")
    assert told(season, "out of action")
    mailstack.flush()
    await eventually(lambda: "walrus" in season.text(ANN))
    await assert_counted_once(season)


async def test_postfix_restarts_with_a_receipt_owed(season, studio, reply, mailstack):
    with mailstack.without("postfix"):
        with studio.mail_client() as client:
            client.append("INBOX", None, None, reply.as_bytes())
        await eventually(lambda: has_trouble(studio, "smtp"))
        studio.clock.advance(PAST_THE_DEADLINE)
    await assert_counted_once(season)
    assert not await has_trouble(studio, "smtp")


async def test_imap_goes_silent_in_idle(season, studio, reply, caplog):
    await eventually(lambda: studio.imap.said.endswith(b" IDLE\r\n"))
    studio.imap.fall_silent()
    await studio.land(reply)
    studio.clock.advance(PAST_THE_DEADLINE)
    await studio.outwait(lambda: f"{studio.imap.port} stopped answering" in caplog.text)
    await assert_counted_once(season)


async def test_imap_goes_silent_in_a_fetch(season, studio, reply, caplog):
    studio.imap.silence_after = b"BODY.PEEK[]"
    await studio.land(reply)
    studio.clock.advance(PAST_THE_DEADLINE)
    await eventually(lambda: studio.imap.silence_after is None)
    await studio.outwait(lambda: f"{studio.imap.port} stopped answering" in caplog.text)
    await assert_counted_once(season)


async def test_smtp_goes_silent_once_it_has_the_receipt(season, studio, reply, caplog):
    before = len(season.mail(ANN))
    studio.smtp.silence_after = b"\r\n.\r\n"
    await studio.land(reply)
    await eventually(lambda: len(season.mail(ANN)) == before + 1)
    await studio.outwait(lambda: f"{studio.smtp.port} stopped answering" in caplog.text)
    await eventually(lambda: len(season.mail(ANN)) == before + 2)
    first, repeat = season.mail(ANN)[before:]
    assert first["Message-ID"] == repeat["Message-ID"]
    await assert_counted_once(season)


async def test_uidvalidity_changes(season, studio, reply, mailstack):
    await studio.stop_daemon()
    await studio.land(reply)
    before = (await studio.store.run(Work.recall, "bookmarks"))["INBOX"]
    # Ann's entry stays. With later mail gone, her reply's new UID is one that was read past.
    *older, _ = sorted(studio.files().values(), key=lambda path: path.stat().st_mtime_ns)
    home = mailstack.maildir(studio.address)
    for path in [*older[2:], *home.glob("dovecot-uidlist"), *home.glob("dovecot*.index*")]:
        path.unlink()
    studio.clock.advance(PAST_THE_DEADLINE)
    await studio.start_daemon()
    after = (await studio.store.run(Work.recall, "bookmarks"))["INBOX"]
    assert after["validity"] != before["validity"]
    assert after["uid"] < before["uid"]
    await assert_counted_once(season)


async def test_a_reply_is_delivered_twice(season, studio, reply):
    await studio.send(reply)
    await studio.send(reply)
    assert len(studio.files()) == await studio.count() + 1
    await assert_counted_once(season)


async def test_a_reply_has_been_read_already(season, studio, reply):
    await studio.stop_daemon()
    await studio.land(reply)
    with studio.mail_client() as client:
        _, [last] = client.select()
        assert client.store(last, "+FLAGS", r"(\Seen \Answered)")[0] == "OK"
    await studio.start_daemon()
    await assert_counted_once(season)


async def test_a_reply_is_moved_before_and_after_it_is_fetched(season, studio, reply):
    await studio.stop_daemon()
    await studio.land(reply)
    move_last_mail(studio, 'Games.Ann\'s "best" \\ &AOk-t&AOk- (2)')
    await studio.start_daemon()
    assert "walrus" in season.text(ANN)
    await studio.send(reply)
    move_last_mail(studio, "Trash")
    await assert_counted_once(season)


async def test_a_reply_under_junk_beats_its_deadline(season, studio, reply):
    with studio.mail_client() as client:
        for number in range(100):
            client.create(f"Folder{number}")
        client.create("Junk")
        client.append("Junk", None, None, reply.as_bytes())
        await season.wait(PAST_THE_DEADLINE)
        await assert_counted_once(season)
        client.select("Junk")
        assert client.fetch("1", "FLAGS") == ("OK", [rb"1 (FLAGS (\Recent))"])
    assert studio.imap.said.count(b"EXAMINE") == 1
    assert b' STATUS "' not in studio.imap.said


@pytest.mark.parametrize("broken", [".", "cur/*"], ids=["folder", "mail"])
async def test_an_unreadable_folder_or_mail_in_it_does_not_stop_play(
    season, studio, reply, mailstack, broken
):
    with studio.mail_client() as client:
        for folder in ("Archive", "Junk"):
            client.create(folder)
        client.append("Archive", r"(\Seen)", None, b"Subject: lunch\r\n\r\nAt one?\r\n")
        client.append("Junk", None, None, reply.as_bytes())
    archive = mailstack.maildir(studio.address) / ".Archive"
    (archive if broken == "." else next(archive.glob(broken))).chmod(0)
    studio.clock.advance(PAST_THE_DEADLINE)
    await assert_counted_once(season)
    [notice] = told(season, "cannot be")
    assert "the folder Archive" in notice
    shown = await studio.store.run(health.health)
    [listed] = shown["unread_folders" if broken == "." else "passed_over"]
    assert listed["folder"] == "Archive"


async def test_a_mail_that_cannot_be_fetched_is_passed_over_until_it_can(season, studio, reply):
    await studio.stop_daemon()
    before = studio.files()
    await studio.land(reply)
    [name] = studio.files().keys() - before
    studio.files()[name].chmod(0)
    await studio.land(reply_to(season.last(BOB), BOB, "status", studio.clock.now()))
    stored, connections = await studio.count(), studio.imap.connections
    studio.run_daemon()
    await eventually(lambda: studio.imap.connections >= connections + 4)
    assert await studio.count() == stored
    await season.wait(LASTING)
    assert (await season.rows(InboxRow))[-1].sender == BOB.addr_spec
    await season.wait(MINUTE)
    assert len(told(season, "cannot be fetched")) == 1
    studio.files()[name].chmod(0o600)
    await season.wait(LONGEST_REST)
    await assert_counted_once(season)
    assert await is_healthy(studio)


async def test_nothing_is_passed_over_while_no_mail_can_be_fetched(season, studio, reply):
    await studio.stop_daemon()
    await studio.land(reply)
    for path in studio.files().values():
        path.chmod(0)
    connections = studio.imap.connections
    studio.run_daemon()
    await eventually(lambda: studio.imap.connections >= connections + 3)
    studio.clock.advance(PAST_THE_DEADLINE)
    await eventually(lambda: studio.imap.connections >= connections + 6)
    for path in studio.files().values():
        path.chmod(0o600)
    await assert_counted_once(season)
    assert not told(season, "cannot be fetched")


@pytest.mark.parametrize(
    "season", [{"smtp_port": "submission", "own_password": True}], indirect=True
)
async def test_a_password_stops_working_and_works_again(
    season, studio, reply, mailstack, tmp_path, caplog
):
    login = studio.store.config.imap.user
    await studio.restart_daemon(after_refusal=2)
    await studio.change_password("another")
    await studio.smtp.cut()
    await studio.land(reply)
    await eventually(lambda: has_trouble(studio, "smtp", "refused the password"))
    logins = studio.imap.said.count(b" LOGIN ")
    await studio.imap.cut()
    await eventually(lambda: has_trouble(studio, "imap", "refused the password"))
    code, said = await buzzpost("host", "status", "--json", cwd=tmp_path)
    studio.clock.advance(PAST_THE_DEADLINE)
    await studio.change_password(mailstack.password)
    await eventually(lambda: is_healthy(studio))
    await assert_counted_once(season)
    assert code != 0
    for server in ("imap", "smtp"):
        complaint = f"refused the password for {login}. Check {server}.user"
        assert complaint in json.dumps(json.loads(said))
        assert caplog.text.count(complaint) == 1
    assert studio.imap.said.count(b" LOGIN ") - logins <= 4
    assert mailstack.password not in caplog.text + said


async def is_healthy(studio):
    return (await studio.store.run(health.health))["healthy"]
