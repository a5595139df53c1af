"""One soak: real servers, a daemon that keeps being killed, and people who play on regardless."""

import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from sqlalchemy import NullPool, create_engine, func, select, text
from sqlalchemy.orm import Session

from bot.config import load_config
from bot.simulate.demo.studio import BOT, HOST, LIST
from bot.store.models import QUEUED, Episode, InboxRow, Member, OutboxRow, Post
from bot.store.work import Work, random_secret
from tests.soak.checks import CHECKS, rows
from tests.soak.people import MEMBERS, People
from tests.support.command import BUZZPOST
from tests.support.mailstack import MailStack
from tests.support.paths import ROOT
from tests.support.postgres import running_postgres

ENCORE = "high-survivor"
"""Played again for as long as there are kills left."""
POLL_SECONDS, STALL_SECONDS = 0.1, 60
CONFIG = """
[bot]
address = "{bot}"
hosts = ["{host}"]
list = "{list}"
database = "{database}"

[imap]
port = {stack.ports[imaps]}
{server}

[smtp]
port = {stack.ports[smtps]}
{server}

[play]
qualifying = "5 seconds"
settle = "1 second"
protest = "1 second"
review = "all"
"""
SERVER = """host = "{stack.host}"
ca_file = "{stack.ca}"
password_file = "{stack.password_file}"
"""


class Broken(Exception):
    """The soak cannot go on."""


@dataclass
class Result:
    figures: dict = field(default_factory=dict)
    faults: dict = field(default_factory=dict)
    """By check. Each list is empty if all is well."""


def soak(folder, shows, kills, seed, postgres=False):
    """Leaves the config, the daemons' log and any SQLite database in `folder`."""
    result, began = Result(), time.monotonic()
    with MailStack() as stack, ExitStack() as cleanup:
        url = cleanup.enter_context(running_postgres()).new_database() if postgres else None
        run = Run(stack, folder, cleanup, seed, url)
        try:
            run.play(shows, kills, result.figures)
            result.faults["play_runs_to_the_end"] = []
        except Broken as why:
            result.faults["play_runs_to_the_end"] = [str(why)]
        for inbox in run.people.inboxes.values():
            inbox.fresh()
        lines = run.log.read_text().splitlines()
        result.faults["no_daemon_complains"] = [line for line in lines if " INFO " not in line]
        with run.look() as work:
            result.faults |= {check.__name__: list(check(work, run.people)) for check in CHECKS}
            result.figures |= _figures(work, run.people)
    result.figures["seconds"] = round(time.monotonic() - began)
    return result


class Run:
    def __init__(self, stack, folder, cleanup, seed, postgres_url):
        self.cleanup, self.seed = cleanup, seed
        self.file, self.log = folder / "buzzpost.toml", folder / "daemon.log"
        addresses = {"bot": BOT.addr_spec, "host": HOST.addr_spec, "list": LIST.addr_spec}
        server = SERVER.format(stack=stack)
        database = postgres_url or "sqlite:///buzzpost.db"
        self.file.write_text(
            CONFIG.format(stack=stack, server=server, database=database, **addresses)
        )
        self.config = load_config(self.file)
        self.engine = _onlooker(folder, postgres_url)
        cleanup.callback(self.engine.dispose)
        self.people = People(stack, self.look, Random(f"people {seed}"))
        cleanup.callback(self.people.leave)

    @contextmanager
    def look(self):
        with Session(self.engine) as db:
            if self.engine.name == "sqlite":
                db.execute(text("BEGIN"))  # one snapshot
            yield Work(db, self.config, datetime.now(UTC), random_secret)

    def play(self, shows, kills, figures):
        """The last daemon is not forked, so its memory is its own. With no kills, it plays all."""
        with self._plain_daemon() as daemon:
            self._play_until(lambda: self.people.inboxes[HOST.addr_spec].copies, daemon)
            self.people.command(f"members add {', '.join(map(str, MEMBERS))}")
            self._play_until(self._has_members, daemon)
        for show in shows:
            self.people.command(f"open {show}")
        self.people.correct_the_league()
        figures["kills"] = self._play_under_fire(kills)
        figures["replies sent before the last kill"] = len(self.people.sent)
        with self._plain_daemon() as daemon:
            self.people.command("status")
            sizes = []
            self._play_until(
                lambda: sizes.append(_megabytes(daemon)) or self._is_all_done(), daemon
            )
        quarters = [sizes[(len(sizes) - 1) * quarter // 4] for quarter in range(1, 5)]
        figures["the last daemon's PSS after each quarter of its run, MB"] = quarters

    def _play_under_fire(self, kills):
        killer = self._start(sys.executable, "-m", "tests.soak.killer", self.file, kills, self.seed)
        killer.stdout.readline()  # it is ready
        while True:
            self._play_until(lambda: killer.poll() == 0 or self._is_all_done(), killer)
            if killer.poll() == 0:
                return json.load(killer.stdout)
            self.people.command(f"open {ENCORE}")

    def _play_until(self, done, process):
        """A daemon's start counts as progress, since several in a row may die before they send."""
        progress, logged = time.monotonic(), 0
        while not done():
            if process.poll():
                raise Broken(f"A daemon stopped by itself. See {self.log}.")
            starts = self.log.read_text().count(" INFO Buzzpost is reading")
            if self.people.read_and_reply() or starts > logged:
                progress, logged = time.monotonic(), starts
            elif time.monotonic() - progress > STALL_SECONDS:
                raise Broken(f"Nothing has happened for {STALL_SECONDS} seconds.")
            time.sleep(POLL_SECONDS)

    def _has_members(self):
        with self.look() as work:
            return work.db.scalar(select(Member.person_id).limit(1))

    def _is_all_done(self):
        with self.look() as work:

            def count(model, *where):
                return work.db.scalar(select(func.count(model.id)).where(*where))

            arrived = sum(len(inbox.by_id) for inbox in self.people.inboxes.values())
            return (
                not count(Episode, Episode.phase != "final")
                and count(InboxRow, InboxRow.state != "new") >= len(self.people.sent)
                and not count(OutboxRow, OutboxRow.state == QUEUED)
                and count(OutboxRow) <= arrived
            )

    @contextmanager
    def _plain_daemon(self):
        yield (daemon := self._start(BUZZPOST, "--config", self.file, "run"))
        if _stop(daemon):
            raise Broken(f"A daemon did not stop cleanly. See {self.log}.")

    def _start(self, *command):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                list(map(str, command)), cwd=ROOT, stdout=subprocess.PIPE, stderr=log
            )
        self.cleanup.callback(_stop, self.cleanup.enter_context(process))
        return process


def _onlooker(folder, postgres_url):
    if postgres_url:
        url = postgres_url.replace("postgresql:", "postgresql+psycopg:")
        return create_engine(url, isolation_level="REPEATABLE READ")
    # Never left open, or SQLite would have nothing to recover after a kill.
    read_only = f"sqlite:///file:{folder / 'buzzpost.db'}?mode=ro&uri=true"
    return create_engine(read_only, poolclass=NullPool)


def _stop(process):
    process.terminate()
    try:
        return process.wait(30)
    finally:
        process.kill()


def _megabytes(process):
    lines = Path(f"/proc/{process.pid}/smaps_rollup").read_text().splitlines()
    return round(next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024)


def _figures(work, people):
    mails = sum(len(inbox.by_id) for inbox in people.inboxes.values())
    return {
        "episodes": Counter("home game" if e.is_home_game else e.show for e in rows(work, Episode)),
        "retakes": len(people.overruled),
        "replies": Counter(sent.kind for sent in people.sent),
        "posts": Counter(post.kind for post in rows(work, Post)),
        "mails received": mails,
        "repeats": sum(len(inbox.copies) for inbox in people.inboxes.values()) - mails,
    }
