"""The daemon's transactions, run one after another with no mail server."""

from bot.daemon import send
from bot.intake.routing import handle_batch
from bot.mail import inbox
from bot.mail.imap.client import INBOX, Fetched
from bot.referee.deadlines import act_on_deadlines
from bot.simulate.demo.writing import parse, reply_to


class Mailroom:
    def __init__(self, store):
        self.store, self.run = store, store.transact
        self.last = {}
        """The latest mail to each address."""

    def send_all(self):
        while mails := self.run(send._next_batch):
            self.last |= {mail.recipient: mail.raw for mail in mails}
            now = self.store.clock.now()
            self.run(send._record, [send.Attempt(mail.id, now, None) for mail in mails])

    def take(self, replies):
        """Each is a writer, and their words in reply to their latest mail."""
        now = self.store.clock.now()
        for writer, text in replies:
            raw = reply_to(parse(self.last[writer.addr_spec]), writer, text, now).as_bytes()
            fetched = Fetched(uid=1, arrived_at=now, size=len(raw), raw=raw)
            self.run(inbox.keep, [fetched], INBOX, inbox.Bookmark(1))
        while self.run(handle_batch):
            pass

    def wait(self, length):
        self.store.clock.advance(length)
        self.run(act_on_deadlines, self.store.clock.now())
