"""Replies in other folders, on the embedded server; and what servers say of their folders."""

from datetime import timedelta
from itertools import accumulate, takewhile

import pytest

from bot.commands.host.status import status_for_a_monitor
from bot.errors import Outage
from bot.mail.imap import other_folders
from bot.mail.imap.client import Mailbox
from bot.mail.imap.responses import FolderStatus, ImapFolder
from bot.mail.inbox import BATCH, Bookmark, keep
from bot.mail.retries import RetryDelays
from bot.simulate.demo.studio import BOT
from bot.simulate.demo.writing import new_mail, reply_to
from bot.store.models import InboxRow
from tests.support.scripted import ScriptedImap
from tests.support.season import ANN, BOB, DAY, EVE, REPLY

MOVE = "1. walrus, 42\n2. pass\n3. pass\n4. pass\n5. pass"
POLL = timedelta(seconds=60)


def move_of(season, player):
    return reply_to(season.last(player), player, MOVE, season.studio.clock.now())


async def file_under(season, folder, mail):
    await season.studio.server.deliver(BOT.addr_spec, mail.as_bytes(), folder)


async def test_only_replies_since_the_first_start_are_taken_and_only_once(seated):
    clock, before = seated.studio.clock, len(await seated.rows(InboxRow))
    for subject in ["help", "Re: [ref aaaaaaaaaaaa]"] * BATCH:
        await file_under(seated, "Junk", new_mail(EVE, BOT.addr_spec, subject, "", clock.now()))
    await file_under(seated, "All Mail", seated.last(ANN))
    for folder in ("Sent", "Work/Drafts"):
        await file_under(seated, folder, move_of(seated, BOB))
    reply = move_of(seated, ANN)
    for folder in ("Junk", "All Mail"):
        await file_under(seated, folder, reply)
    filed_at = seated.studio.server.delivered[-2].at.replace(microsecond=0)
    await seated.studio.stop_daemon()
    clock.jump(-30 * DAY)
    await file_under(seated, "Junk", move_of(seated, BOB))
    clock.jump(30 * DAY)
    await seated.studio.start_daemon()
    [row] = (await seated.rows(InboxRow))[before:]
    assert row.sender == ANN.addr_spec
    assert timedelta() <= row.arrived_at - filed_at < POLL
    assert "walrus" in seated.text(ANN)


async def test_a_scan_comes_with_the_poll_but_not_with_a_reply(seated):
    await file_under(seated, "Junk", move_of(seated, ANN))
    await seated.all_pass(BOB)
    assert "walrus" not in seated.text(ANN)
    await seated.wait(POLL)
    assert "walrus" in seated.text(ANN)


async def test_a_reply_filed_since_the_last_scan_beats_the_deadline(seated):
    await seated.wait(REPLY - POLL / 2)
    await file_under(seated, "Junk", move_of(seated, ANN))
    await seated.wait(POLL / 2)
    assert await seated.events("missed_deadline") == [{"seat": 2}, {"seat": 3}]


async def test_inbox_is_read_in_the_middle_of_a_scan(seated, monkeypatch):
    for number in range(5):
        await file_under(seated, f"ImapFolder {number}", seated.last(BOB))
    status, heard = Mailbox.status, []

    async def eventful(mailbox, folder):
        heard.append(len(await seated.rows(InboxRow)))
        if len(heard) == 1:
            await file_under(seated, "INBOX", move_of(seated, ANN))
        return await status(mailbox, folder)

    monkeypatch.setattr(Mailbox, "status", eventful)
    await seated.wait(POLL)
    assert heard[1] == heard[0] + 1


async def test_status_shows_what_cannot_be_read_until_it_is_mended_or_gone(seated, monkeypatch):
    for folder in ("Old", "Junk"):
        await file_under(seated, folder, seated.last(BOB))
    status, broken = Mailbox.status, {"Old"}

    async def failing(mailbox, folder):
        if folder in broken:
            raise Outage("It is on fire.")
        return await status(mailbox, folder)

    monkeypatch.setattr(Mailbox, "status", failing)
    for _ in range(4):
        await seated.wait(POLL)
    await seated.store.run(keep, [], "Gone", Bookmark(1, 9, passed_over=[4, 7]))
    shown = await seated.store.run(status_for_a_monitor)
    assert shown["problems"] == ["unread_folders", "passed_over"]
    assert shown["unread_folders"] == [{"folder": "Old", "cause": "It is on fire."}]
    assert shown["passed_over"] == [{"folder": "Gone", "uid": 4}, {"folder": "Gone", "uid": 7}]
    said = " ".join((await seated.command("status")).split())
    assert "cannot read the folder Old. It is on fire." in said
    assert (
        "without 2 mails in the folder Gone that the server will not hand over (UID 4, 7)" in said
    )
    broken.clear()
    await seated.studio.stop_daemon()
    await seated.studio.start_daemon()
    assert (await seated.store.run(status_for_a_monitor))["problems"] == []


@pytest.fixture
async def opened(scripted):
    mailboxes = []

    async def start(**answers):
        server = await scripted(ScriptedImap, **answers)
        mailboxes.append(await Mailbox.open(server.config()))
        return server, mailboxes[-1]

    yield start
    for mailbox in mailboxes:
        await mailbox.close()


@pytest.mark.parametrize(
    ("spelling", "name", "leaf"),
    [
        ('"/" Junk', "Junk", "junk"),
        ('"." "INBOX.Old mail"', "INBOX.Old mail", "old mail"),
        ('NIL "a* b/c"', "a* b/c", "a* b/c"),
        (r'"\\" "a\\\"b\""', 'a\\"b"', '"b"'),
        ('"/" {7}\n"a" (b)', '"a" (b)', '"a" (b)'),
        ('"/" "&AOk-" ("CHILDINFO" ("SUBSCRIBED"))', "&AOk-", "&aok-"),
    ],
)
async def test_the_ways_that_servers_spell_a_folder(opened, spelling, name, leaf):
    _, mailbox = await opened(LIST=f'* LIST (\\Junk) {spelling}\n* LIST () "/" Next\nTAG OK')
    assert await mailbox.folders(with_status=True) == [
        ImapFolder(name, leaf, frozenset({r"\junk"}), None),
        ImapFolder("Next", "next", frozenset(), None),
    ]


@pytest.mark.parametrize("spelling", [r'"a \"b\""', '{5}\na "b"'])
async def test_a_status_is_asked_for_by_a_quoted_name(opened, spelling):
    server, mailbox = await opened(STATUS=f"* STATUS {spelling} (UIDNEXT 9 UIDVALIDITY 3)\nTAG OK")
    assert await mailbox.status('a "b"') == FolderStatus(validity=3, next_uid=9)
    assert server.count(r'STATUS "a \"b\"" (') == 1


async def test_which_of_gmails_folders_are_scanned(opened):
    uses = {"All Mail": "All", "Spam": "Junk", "Bin": "Trash", "Starred": "Flagged"}
    uses |= {"Gesendet": "Sent", "Entw&APw-rfe": "Drafts", "Wichtig": "Important", "": "Noselect"}
    lines = [rf'* LIST (\HasNoChildren \{use}) "/" "[Gmail]/{name}"' for name, use in uses.items()]
    _, mailbox = await opened(LIST="\n".join([*lines, '* LIST () "/" inbox', "TAG OK"]))
    scanned = [
        folder.leaf for folder in await mailbox.folders(False) if other_folders.is_scanned(folder)
    ]
    assert scanned == ["all mail", "spam", "bin"]


@pytest.mark.parametrize("body", ["TAG OK", "* 1 FETCH (UID 5 BODY[] NIL)\nTAG OK"])
@pytest.mark.parametrize("size", ["RFC822.SIZE 2", "FLAGS ()"])
async def test_a_mail_that_is_withheld_is_not_taken_for_empty_or_deleted(opened, size, body):
    facts = f'* 1 FETCH (UID 5 {size} INTERNALDATE " 7-Mar-2031 23:30:00 -0500")\nTAG OK'
    _, mailbox = await opened(FETCH=[facts, body])
    with pytest.raises(Outage, match="not handed over"):
        await mailbox.fetch([5], 1000)


def test_a_refused_login_is_tried_seldom():
    retries = list(takewhile(lambda at: at < 3600, accumulate(RetryDelays().pauses().refusal)))
    assert retries == [10, 50, 210, 850, 1750, 2650, 3550]
