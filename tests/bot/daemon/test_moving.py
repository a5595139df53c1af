"""The bot is given another mailbox, whose UIDVALIDITY is that of the old one."""

from datetime import timedelta

import pytest
from sqlalchemy import delete

from bot.commands.host.health import health
from bot.mail import inbox
from bot.mail.imap.client import Mailbox
from bot.simulate.demo.studio import BOT
from bot.simulate.demo.writing import reply_to
from bot.store.models import InboxRow, Memo
from tests.support.season import ANN, BOB

NEW = "new@example.test"


async def move(season, mails, rename=True):
    """Without `rename`, only the server behind the old name has changed."""
    studio, config = season.studio, season.store.config
    await studio.server.add_user(NEW)
    for raw in mails:
        await studio.server.deliver(NEW, raw)
    season.store.config = config.model_copy(
        update={"imap": config.imap.model_copy(update={"user": NEW})}
    )
    mailbox = await Mailbox.open(season.store.config.imap)
    await mailbox.close()

    def with_the_same_validity(work):
        marks = work.recall("bookmarks")
        work.remember("bookmarks", INBOX=marks["INBOX"] | {"validity": mailbox.uid_validity})
        if not rename and (account := work.recall("account")):
            work.remember("account", name=account["name"].replace(BOT.addr_spec, NEW))

    await season.store.run(with_the_same_validity)
    await studio.start_daemon()


def reply(season, player, text):
    return reply_to(season.last(player), player, text, season.studio.clock.now()).as_bytes()


def old_mail(season):
    return [each.raw for each in season.studio.server.delivered if "dealer" in each.recipient]


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("how", ["another account", "an old bookmark", "the same name"])
async def test_after_a_move_nothing_is_skipped_and_nothing_counts_twice(seated, how, copied):
    await seated.reply(BOB, "1. teapot, 7")
    await seated.studio.stop_daemon()
    if how == "an old bookmark":
        await seated.store.run(lambda work: work.db.execute(delete(Memo).filter_by(key="account")))
    stored, to_ann, to_bob = map(len, (await seated.rows(InboxRow), *map(seated.mail, (ANN, BOB))))
    seated.studio.clock.advance(timedelta(minutes=1))
    mails = [reply(seated, ANN, "1. walrus, 5"), *(old_mail(seated) if copied else [])]
    await move(seated, mails, rename=how != "the same name")
    assert len(await seated.rows(InboxRow)) == stored + 1
    assert (len(seated.mail(ANN)), len(seated.mail(BOB))) == (to_ann + 1, to_bob)
    assert "walrus" in seated.text(ANN)
    assert (await seated.store.run(health))["healthy"]


async def test_a_plain_restart_reads_nothing_again(seated, monkeypatch):
    await seated.reply(BOB, "1. teapot, 7")
    await seated.studio.stop_daemon()
    mark = await seated.store.run(inbox.bookmark, "INBOX")
    monkeypatch.setattr(Mailbox, "fetch", None)
    await seated.studio.start_daemon()
    assert await seated.store.run(inbox.bookmark, "INBOX") == mark
