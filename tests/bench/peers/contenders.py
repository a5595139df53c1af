"""The three contenders. Each is frozen except while it is given work, so only one is ever busy."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from email.utils import formatdate
from pathlib import Path
from tempfile import mkdtemp

from tests.bench.peers.database import Database
from tests.bench.peers.post import Letter, new_message_id
from tests.bench.peers.processes import Processes, Spoiled
from tests.support.command import BUZZPOST
from tests.support.mailman import PYTHON

HERE = Path(__file__).parent
FAULTS_SHOWN = 5


class Contender:
    name: str

    def __init__(self, post):
        self.post, self.stack = post, post.stack
        self.folder = Path(mkdtemp(prefix=f"{self.name}-".lower(), dir=self.stack.dir))
        self.address = f"{self.folder.name}@{self.stack.domain}"
        """New each time, so that every repeat begins with an empty mailbox."""
        self.letters, self.mails = [], []
        """All that it was given, and all that it sent to the players."""

    @contextmanager
    def running(self):
        """On the way out, spoils the run unless each letter was answered exactly once."""
        with Processes(self._command(), self.folder / f"{self.name}.log") as self.processes:
            self.processes.wait_until(self._is_ready, "the start")
            self.rest()
            yield self
            if faults := list(self._faults()):
                shown = "\n".join(faults[:FAULTS_SHOWN])
                raise Spoiled(f"{self.name} has {len(faults)} faults, such as:\n{shown}")

    def letter_for(self, reply):
        return reply

    def pile_up(self, letters):
        """Leaves mail where it would wait if this contender were down."""
        self.post.plant(self.address, letters)

    def wake(self, rng):
        self.processes.thaw()

    def warmed_up(self):
        """All that follows is measured."""

    def rest(self):
        self.processes.wait_until(lambda: self._is_idle() and self.post.is_quiet(), "a lull")
        self.processes.freeze()
        self.mails += self.post.collect()

    def _is_idle(self):
        return True

    def _faults(self):
        answers = Counter(mail.answers for mail in self.mails)
        for letter in self.letters:
            if answers[letter.message_id] != 1:
                yield f"{letter.sender} got {answers[letter.message_id]} answers"


class Floor(Contender):
    name = "Floor"

    def _command(self):
        stack = self.stack
        servers = stack.host, stack.ports["imaps"], stack.ports["smtps"], stack.ca
        return sys.executable, "-I", HERE / "echo_bot.py", self.address, stack.password, *servers

    def _is_ready(self):
        return "ready" in self.processes.log.read_text()


class Buzzpost(Contender):
    name = "Buzzpost"
    CONFIG = """
[bot]
address = "dealer@{stack.domain}"
hosts = ["host@{stack.domain}"]
list = "games@{stack.domain}"

[smtp]
port = {stack.ports[smtps]}
{server}

[imap]
port = {stack.ports[imaps]}
{server}
"""
    SERVER = """host = "{stack.host}"
user = "{address}"
ca_file = "{stack.ca}"
password_file = "{stack.password_file}"
"""

    def __init__(self, post, database_file=None, poll=None, profile=None, judged=False):
        """It works on a copy of the database. `profile` is a file for cProfile's figures.

        If `judged`, it has ruled on typed answers first, and so has the thesaurus in its memory.
        """
        super().__init__(post)
        self._profile, self._config = profile, self.folder / "buzzpost.toml"
        self._judged = judged
        server = self.SERVER.format(stack=self.stack, address=self.address)
        config = self.CONFIG.format(stack=self.stack, server=server)
        self._config.write_text(config + (f'poll = "{poll} seconds"\n' if poll else ""))
        self.database = Database(self._config)
        if database_file:
            shutil.copy(database_file, self.database.file)

    def warmed_up(self):
        if self._profile:
            self.processes.leader.send_signal(signal.SIGUSR1)

    def running(self):
        self._received_before = self.database.received()
        return super().running()

    def _command(self):
        profiler = (HERE / "profiled.py", self._profile) if self._profile else ()
        judged = (HERE / "judged.py",) if self._judged else ()
        return sys.executable, "-P", *profiler, *judged, BUZZPOST, "--config", self._config, "run"

    def _is_ready(self):
        return "Buzzpost is reading" in self.processes.log.read_text()

    def _is_idle(self):
        return self.database.is_at_rest()

    def _faults(self):
        yield from super()._faults()
        yield from self.database.faults(self.letters, self._received_before)
        for mail in self.mails:
            if not (b"text/plain" in mail.raw and b"text/html" in mail.raw):
                yield "a mail lacks its text or its HTML"
        lines = self.processes.log.read_text().splitlines()
        yield from (line for line in lines if " INFO " not in line)


class Mailman(Contender):
    """The master process that `mailman start` leaves behind, with a process for each runner."""

    name = "Mailman"
    SLEEP = 1  # second, between a runner's polls
    RUNNERS = 11
    ECHO = "From: {}\r\nTo: {}\r\nSubject: echo hello\r\nDate: {}\r\nMessage-ID: {}\r\n\r\n"

    def __init__(self, post, route):
        """`route` is the list's place in Postfix."""
        super().__init__(post)
        self._route = route
        self.address = route.address.replace("@", "-request@")
        config = route.config(self.folder) + "[runner.rest]\nstart: no\n"
        self._config = self.folder / "mailman.cfg"
        self._config.write_text(config)

    def letter_for(self, reply):
        message_id = new_message_id()
        raw = self.ECHO.format(reply.sender, self.address, formatdate(), message_id)
        return Letter(reply.sender, message_id, raw.encode())

    def pile_up(self, letters):
        """They wait in Postfix's active queue, for the frozen LMTP runner's greeting."""
        self.post.submit(self.address, letters)

    def wake(self, rng):
        """Each runner at a moment of its own. Woken together, all would poll in step."""
        pids = self.processes.pids()
        began = time.monotonic()
        for delay, pid in sorted((rng.uniform(0, self.SLEEP), pid) for pid in pids):
            time.sleep(max(began + delay - time.monotonic(), 0))
            os.kill(pid, signal.SIGCONT)

    def _command(self):
        mailman = PYTHON, PYTHON.with_name("mailman"), "-C", self._config, "--run-as-root"
        subprocess.run([*mailman, "create", self._route.address], check=True, capture_output=True)
        return PYTHON, PYTHON.with_name("master"), "-C", self._config

    def _is_ready(self):
        log = self.folder / "logs/mailman.log"
        started = log.read_text().count(" runner started.") if log.exists() else 0
        return started >= self.RUNNERS
