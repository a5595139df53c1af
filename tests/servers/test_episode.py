"""A whole episode through the daemon, on Dovecot and Postfix over TLS."""

import asyncio
from collections import Counter, defaultdict

import pytest

from bot.clock import MovableClock
from bot.config import Config
from bot.mail.imap.client import Mailbox
from bot.mail.smtp.client import Sender
from bot.simulate.demo.studio import BOT, HOST, LIST, Studio
from bot.simulate.demo.writing import parse, text_of
from bot.store.models import InboxRow, OutboxRow
from bot.store.work import Store
from tests.support.mailstack import MailStack
from tests.support.season import ANN, BOB, CY, DAY, REPLY, Season

pytestmark = pytest.mark.servers
READERS = (HOST, LIST, ANN, BOB, CY)


class RealStudio(Studio):
    """Postfix delivers in its own time, so each step here waits for the mail to land."""

    def __init__(self, stack, store, clock):
        super().__init__(None, store, clock)
        self.stack = stack
        self.mailboxes = {}
        self.received = defaultdict(list)
        self.written = 0

    async def send(self, mail):
        sender = Sender(self.stack.server("submission", ANN.addr_spec), ANN.addr_spec)
        await sender.send(mail["To"].addresses[0].addr_spec, mail.as_bytes())
        await sender.close()
        self.written += 1
        await self.catch_up()

    async def catch_up(self):
        async with asyncio.timeout(60):
            while self._running and await self._count(InboxRow) < self.written:
                await super().catch_up()
            await super().catch_up()
            for reader in READERS:
                await self._collect(reader.addr_spec)

    async def _count(self, model, **where):
        return await self.store.run(lambda work: work.db.query(model).filter_by(**where).count())

    async def _collect(self, address):
        if address not in self.mailboxes:
            self.mailboxes[address] = await Mailbox.open(self.stack.server("imaps", address))
        mailbox, got = self.mailboxes[address], self.received[address]
        while len(got) < await self._count(OutboxRow, recipient=address, state="sent"):
            if uids := await mailbox.uids_after(got[-1].uid if got else 0):
                got += await mailbox.fetch(uids, 10**6)

    def new_mail_for(self, reader):
        got, start = self.received[reader.addr_spec], self._read.get(reader.addr_spec, 0)
        self._read[reader.addr_spec] = len(got)
        return [parse(mail.raw) for mail in got[start:]]


@pytest.fixture
async def season(tmp_path):
    with MailStack() as stack:
        sections = {
            "bot": {"address": BOT.addr_spec, "hosts": [HOST.addr_spec], "list": LIST.addr_spec}
            | {"list_copy_within": "0s"},  # this list is a plain mailbox, and returns no copies
            "imap": stack.server("imaps", BOT.addr_spec).model_dump(),
            "smtp": stack.server("submission", BOT.addr_spec).model_dump(),
            "play": {"review": "all"},
        }
        config, clock = (
            Config.model_validate(sections, context={"folder": tmp_path}),
            MovableClock(),
        )
        with Store.open(config, clock, lambda: "07" * 32) as store:
            studio = RealStudio(stack, store, clock)
            await studio.start_daemon()
            yield Season(studio)
            await studio.stop_daemon()
            for mailbox in studio.mailboxes.values():
                await mailbox.close()


async def test_from_announcement_to_champion_and_digest(season):
    await season.command("open net-poker")
    await season.seat()

    # Cy misses the deadline, and the host overrides a ruling in Ann's favor.
    await season.reply(ANN, "1. walrus, 42\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB)
    await season.wait(REPLY)
    assert 'Ann said "walrus". I propose: WRONG' in season.text(HOST)
    await season.reply(HOST, "1 right")
    assert "Time ran out for you" in season.text(CY)
    assert "You score 10 and have 20 points" in season.text(ANN)

    # Bob's move arrives while the daemon is stopped.
    await season.studio.stop_daemon()
    await season.reply(BOB, "I'll take 2, 4, 6, 8 and 10")
    await season.studio.start_daemon()
    assert "You pick 2, 4, 6, 8 and 10" in season.text(BOB)

    await season.play_on()
    await season.wait(7 * DAY)
    [crowned] = await season.events("champion_crowned")
    champion = (ANN, BOB, CY)[crowned["seat"] - 1].display_name
    digests = "".join(text_of(mail) for mail in season.mail(LIST) if "digest" in mail["Subject"])
    assert digests.count(f"{champion} is the new Net Poker champion!") == 1
    assert f"{champion} (champion)" in digests
    sent = Counter(mail["Message-ID"] for reader in READERS for mail in season.mail(reader))
    assert sent == Counter(row.message_id for row in await season.rows(OutboxRow))
