"""Runs `buzzpost run` again and again, and sends each a SIGKILL in the middle of its work.

Each daemon is forked from this process, which has done the importing. It says down a pipe which
stages of work it is in, and is otherwise unchanged. The seed picks a stage and a moment within it.
Prints a line when it is ready, and at the end, as JSON, how many kills landed in each stage.
"""

import gc
import json
import os
import signal
import sys
import time
from collections import Counter
from functools import wraps
from multiprocessing import get_context
from random import Random

from sqlalchemy.orm import configure_mappers

import bot.daemon.main
import bot.store.lock  # noqa: F401
from bot import cli
from bot.daemon import send
from bot.daemon.wording import BatchWriter
from bot.intake import routing
from bot.mail import inbox
from bot.mail.imap.client import Mailbox
from bot.referee import deadlines
from bot.render.library import library
from bot.shows import SHOWS
from bot.store.work import Store

# None of these is called unless there is something to do.
ON_THE_WIRE = {"fetching": (Mailbox, "fetch"), "sending": (send.Mailer, "_send")}
IN_A_TRANSACTION = {
    "storing": (inbox, "_row"),
    "handling": (routing, "_handle"),
    "keeping a deadline": (deadlines, "_expire"),
    "wording": (BatchWriter, "write"),
    "recording": (send, "_note_sent"),
}
STAGES = [*ON_THE_WIRE, *IN_A_TRANSACTION]
BETWEEN = "between stages"
OVERSHOOT = 1.1
"""So that some kills land just after a commit."""


class Reporter:
    """In the daemon. A stage in a transaction lasts until that has been committed."""

    def __init__(self, pipe):
        self.pipe = pipe
        self.stages = frozenset()

    def install(self):
        for stage, (owner, name) in ON_THE_WIRE.items():
            setattr(owner, name, self._ending([stage], self._starting(stage, getattr(owner, name))))
        for stage, (owner, name) in IN_A_TRANSACTION.items():
            setattr(owner, name, self._starting(stage, getattr(owner, name)))
        Store.run = self._ending(IN_A_TRANSACTION, Store.run)

    def _starting(self, stage, function):
        @wraps(function)
        def reporting(*args, **kwargs):
            self._tell(self.stages | {stage})
            return function(*args, **kwargs)

        return reporting

    def _ending(self, stages, function):
        @wraps(function)
        async def reporting(*args, **kwargs):
            try:
                return await function(*args, **kwargs)
            finally:
                self._tell(self.stages.difference(stages))

        return reporting

    def _tell(self, stages):
        if stages != self.stages:
            self.stages = stages
            self.pipe.send((time.monotonic(), stages))


class Life:
    """One daemon, as seen from outside."""

    def __init__(self, config, lengths):
        context = get_context("fork")
        self.pipe, its_end = context.Pipe(duplex=False)
        self.process = context.Process(target=_be_the_daemon, args=(config, its_end))
        self.process.start()
        its_end.close()
        self.lengths = lengths
        self.began = {}

    def wait_for(self, stage):
        while stage not in self.began:
            if not self._listen():
                sys.exit("A daemon stopped by itself.")

    def kill(self):
        """Returns the stages that it died in."""
        self.process.kill()
        self.process.join()
        while self._listen():
            pass
        self.pipe.close()
        return list(self.began)

    def _listen(self):
        try:
            at, stages = self.pipe.recv()
        except EOFError:
            return False
        self.lengths |= {s: at - began for s, began in self.began.items() if s not in stages}
        self.began = {stage: self.began.get(stage, at) for stage in sorted(stages)}
        return True


def _be_the_daemon(config, pipe):
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    Reporter(pipe).install()
    sys.argv = ["buzzpost", "--config", config, "run"]
    cli.main()


def _warm_up():
    """What each daemon would otherwise spend most of its short life on."""
    configure_mappers()
    templates = library(None)
    for name in templates.names:
        if not name.startswith("site/"):
            templates.file(name)
    for show in (None, *SHOWS):
        templates.macros(show)
    gc.freeze()


def kill_repeatedly(config, kills, rng):
    lengths, landed = dict.fromkeys(STAGES, 0.02), Counter()
    for _ in range(kills):
        aim, share = rng.choice(STAGES), rng.uniform(0, OVERSHOOT)
        life = Life(config, lengths)
        try:
            life.wait_for(aim)
            time.sleep(share * lengths[aim])
        finally:
            stages = life.kill()
        if life.process.exitcode != -signal.SIGKILL:
            sys.exit("A daemon stopped by itself.")
        landed[aim if aim in stages else next(iter(stages), BETWEEN)] += 1
    return landed


if __name__ == "__main__":
    config, kills, seed = sys.argv[1:]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("The killer was stopped."))
    _warm_up()
    print("ready", flush=True)
    print(json.dumps(kill_repeatedly(config, int(kills), Random(f"kills {seed}"))))
