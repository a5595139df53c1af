"""The players' side of the mail servers: submitting mail, and collecting what comes back."""

import imaplib
import os
import re
import smtplib
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import uuid4

from tests.support.mailstack import MailStack

MAILDIRS = 100
"""Players share them through plus addresses, so that no contender pays for making a Maildir."""
_CONNECTIONS = 4
_MESSAGE_ID = re.compile(rb"<[0-9a-f]{32}@player\.test>")


def player(number):
    return f"box{number % MAILDIRS}+{number}@{MailStack.domain}"


def player_number(address):
    return int(address.partition("@")[0].partition("+")[2])


def new_message_id():
    return f"<{uuid4().hex}@player.test>"


@dataclass(frozen=True)
class Letter:
    """A mail that must get an answer."""

    sender: str
    message_id: str
    raw: bytes


@dataclass(frozen=True)
class Delivered:
    at: float
    raw: bytes

    @property
    def answers(self):
        """The letter that it names: in a header, or in Mailman's case, in the body."""
        found = _MESSAGE_ID.search(self.raw)
        return found and found[0].decode()


class Post:
    def __init__(self, stack):
        self.stack = stack
        self._tls = ssl.create_default_context(cafile=stack.ca)
        self._players = [player(number) for number in range(MAILDIRS)]

    def make_maildirs(self):
        with self.connection() as smtp:
            smtp.sendmail(player(0), self._players, b"Subject: Welcome\r\n\r\n")
        while self.count() < MAILDIRS and not self.is_quiet():
            time.sleep(0.05)
        self.collect()

    @contextmanager
    def connection(self):
        stack = self.stack
        with smtplib.SMTP_SSL(
            stack.host, stack.ports["smtps"], stack.domain, context=self._tls, timeout=60
        ) as smtp:
            smtp.login(f"players@{stack.domain}", stack.password)
            yield smtp

    def submit(self, address, letters):
        def submit_share(start):
            with self.connection() as smtp:
                for letter in letters[start::_CONNECTIONS]:
                    smtp.sendmail(letter.sender, address, letter.raw)

        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            list(pool.map(submit_share, range(min(_CONNECTIONS, len(letters)))))

    def plant(self, address, letters):
        """Leaves a mailbox as delivery would: indexed, and with any IDLE told."""
        self.stack.plant(address, (letter.raw for letter in letters))
        port = self.stack.ports["imaps"]
        with imaplib.IMAP4_SSL(self.stack.host, port, ssl_context=self._tls, timeout=300) as imap:
            imap.login(address, self.stack.password)
            imap.select(readonly=True)
            imap.fetch("1:*", "(RFC822.SIZE INTERNALDATE)")
        time.sleep(0.6)  # Dovecot tells an IDLE after 0.5 s

    def is_quiet(self):
        queues = (self.stack.dir / "queue" / name for name in ("incoming", "active"))
        return not any(map(os.listdir, queues))

    def count(self):
        """By name alone, since it is called while the clock runs."""
        return sum(map(len, map(os.listdir, self._folders())))

    def collect(self, reader=None):
        """Takes the mail out of one player's Maildir, or out of all."""
        mails = []
        for file in [file for folder in self._folders(reader) for file in folder.iterdir()]:
            mails.append(Delivered(file.stat().st_ctime, file.read_bytes()))
            file.unlink()
        return mails

    def _folders(self, reader=None):
        homes = (address.partition("+")[0] for address in ([reader] if reader else self._players))
        return [folder for home in homes if (folder := self.stack.maildir(home) / "new").exists()]
