"""The daemon on a shared Dovecot and Postfix, through proxies, with an account of its own."""

import asyncio
import imaplib
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from uuid import uuid4

from sqlalchemy import select

from bot.clock import MovableClock
from bot.config import load_config
from bot.daemon.main import Daemon
from bot.mail.message import Incoming
from bot.mail.retries import RetryDelays
from bot.mail.smtp.client import Sender
from bot.simulate.demo.studio import HOST, LIST, Studio
from bot.simulate.demo.writing import parse
from bot.store.models import InboxRow, OutboxRow
from bot.store.work import Store
from tests.support.proxy import Proxy

CONFIG = """
[bot]
address = "{name}@{stack.domain}"
hosts = "{host}"
list = "{list}"
[imap]
host = "{stack.host}"
port = {imap.port}
security = "none"
user = "{login}"
password_file = "{stack.password_file}"
[smtp]
host = "{stack.host}"
port = {smtp.port}
security = "{security}"
user = "{login}"
password_file = "{stack.password_file}"
ca_file = "{stack.ca}"
[play]
qualifying = "1 minute"
second_chance = false
[shows.net-poker]
audience_games = []
"""


async def eventually(test):
    """`test` may be async."""
    async with asyncio.timeout(60):
        while not (await result if asyncio.iscoroutine(result := test()) else result):
            await asyncio.sleep(0.03)


class FaultStudio(Studio):
    @classmethod
    @asynccontextmanager
    async def open(cls, stack, folder, smtp_port="smtp", own_password=False):
        name = uuid4().hex
        login = f"{name}@{'login.test' if own_password else stack.domain}"
        if own_password:
            stack.add_user(login, stack.password)
        async with AsyncExitStack() as held:
            imap = await held.enter_async_context(Proxy(stack.ports["imap"]))
            smtp = await held.enter_async_context(Proxy(stack.ports[smtp_port]))
            facts = {"name": name, "login": login, "host": HOST.addr_spec, "list": LIST.addr_spec}
            facts["security"] = stack.server(smtp_port, login).security
            path = folder / "buzzpost.toml"
            path.write_text(CONFIG.format(stack=stack, imap=imap, smtp=smtp, **facts))
            clock = MovableClock()
            opening = Store.open(load_config(path), clock, lambda: "07" * 32)
            studio = cls(stack, held.enter_context(opening), clock)
            studio.imap, studio.smtp = imap, smtp
            studio.address = studio.store.config.bot.address
            studio._sender = Sender(stack.server("smtp", HOST.addr_spec), HOST.addr_spec)
            studio._mail = dict.fromkeys(stack.dir.glob("mail/*/new/*"))
            studio._handed = set()
            held.push_async_callback(studio._sender.close)
            held.push_async_callback(studio.stop_daemon)
            await studio.start_daemon()
            yield studio

    def run_daemon(self, **delays):
        daemon = Daemon(self.store, RetryDelays(after_outage=0.05, **delays))
        self._running = daemon, asyncio.create_task(daemon.run())

    async def start_daemon(self, **delays):
        self.run_daemon(**delays)
        await self.catch_up()

    async def restart_daemon(self, **delays):
        await self.stop_daemon()
        await self.start_daemon(**delays)

    async def change_password(self, password):
        """Returns once Dovecot knows of it. Those who are logged in stay so."""
        login = self.store.config.imap.user
        self.server.set_password(login, password)

        def is_accepted():
            with suppress(imaplib.IMAP4.error), self.mail_client(login, password):
                return True

        await eventually(lambda: asyncio.to_thread(is_accepted))

    async def post(self, mail):
        """Through Postfix, with nobody waiting for it to land."""
        await self._sender.send(mail["To"].addresses[0].addr_spec, mail.as_bytes())

    async def land(self, mail):
        """Through Postfix into INBOX, with nobody waiting for the daemon."""
        before = len(self.files())
        await self.post(mail)
        await eventually(lambda: len(self.files()) > before)

    async def send(self, mail):
        await self.land(mail)
        await self.catch_up()

    async def catch_up(self):
        async with asyncio.timeout(60):
            await super().catch_up()
        sent = select(OutboxRow.message_id).filter_by(state="sent")
        ids = await self.store.run(lambda work: set(work.db.scalars(sent)))
        await eventually(lambda: ids <= {mail.message_id for mail in self._delivered().values()})

    async def outwait(self, has_given_up):
        """Hurries the event loop's clock. Short timeouts would also fall on healthy connections."""
        loop = asyncio.get_running_loop()
        real_time, ahead = loop.time, 0
        loop.time = lambda: real_time() + ahead
        while not has_given_up():
            assert ahead < 100_000
            ahead += 61
            await asyncio.sleep(0.03)

    async def count(self, model=InboxRow, **where):
        return await self.store.run(lambda work: work.db.query(model).filter_by(**where).count())

    def files(self):
        """The mail in the bot's INBOX, by name. Dovecot adds flags to a name as it moves to cur."""
        home = self.server.maildir(self.address)
        paths = [*home.glob("new/*"), *home.glob("cur/*")]
        return {path.name.partition(":")[0]: path for path in paths}

    def new_mail_for(self, reader):
        theirs = self.server.maildir(reader.addr_spec)
        paths = [path for path in self._delivered().keys() - self._handed if theirs in path.parents]
        self._handed.update(paths)
        paths.sort(key=lambda path: path.stat().st_mtime_ns)
        return [parse(path.read_bytes()) for path in paths]

    def _delivered(self):
        """This daemon's mail, by path. The readers' mailboxes may get an earlier test's late."""
        ours = self.server.maildir(self.address)
        for path in self.server.dir.glob("mail/*/new/*"):
            if path not in self._mail and ours not in path.parents:
                self._mail[path] = Incoming(path.read_bytes())
        return {
            path: mail for path, mail in self._mail.items() if mail and mail.sender == self.address
        }

    @contextmanager
    def mail_client(self, login=None, password=None):
        """Somebody else's view of the bot's mailbox."""
        with imaplib.IMAP4(self.server.host, self.server.ports["imap"], timeout=60) as client:
            client.login(login or self.address, password or self.server.password)
            yield client
