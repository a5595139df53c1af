"""Plays a quiz through the real daemon at several sizes: python -m tests.bench.quiz [SIZE ...]

Every member answers, and the host closes it, rules and makes it final. All the while a seated
player of Net Poker changes her move, and waits for each receipt. The daemon is a process of its
own, so its processor time leaves out the mail server's and the players'.
"""

import argparse
import asyncio
import os
import sys
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from bot.clock import Clock
from bot.config import load_config
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import parse, reply_to, text_of
from bot.store.models import SeatRow
from bot.store.work import Store
from tests.bench.peers.processes import Processes, Spoiled
from tests.support.quizzing import add_members, crowd_of, newest_crowd, paper
from tests.support.season import ANN, BOB, CY

CONFIG = """
[bot]
address = "{bot}"
hosts = ["{host}"]
[imap]
host = "127.0.0.1"
port = {imap}
security = "none"
password_file = "password"
[smtp]
host = "127.0.0.1"
port = {smtp}
security = "none"
password_file = "password"
[posts]
rounds = false
[shows.net-poker]
audience_games = []
"""
PATIENCE, BETWEEN_MOVES = 600, 1.0  # seconds
WRONG = ("oak", "river", "Napoleon", "bridge", "copper", "Venus", "no idea", "crane", "bank")


def answer_to(question, rng):
    """Half are right. Of typed answers, one in ten is misspelled, each in one of many ways."""
    luck = rng.random()
    if question.kind == "number":
        return str(rng.randrange(1, 2000))
    if question.options:
        return question.answer if luck < 0.5 else rng.choice(question.options)
    if luck < 0.1:
        at = rng.randrange(len(question.answer))
        return question.answer[:at] + rng.choice("aeioust") + question.answer[at + 1 :]
    return question.answer if luck < 0.6 else rng.choice(WRONG)


class Run:
    def __init__(self, server, store, daemon, members, rate):
        self.server, self.store, self.daemon = server, store, daemon
        self.members, self.rate = members, rate
        self.boxes, self.sorted = defaultdict(list), 0
        self.phase, self.waits = None, defaultdict(list)

    def mail(self, reader):
        for delivery in self.server.delivered[self.sorted :]:
            self.boxes[delivery.recipient].append(delivery.raw)
        self.sorted = len(self.server.delivered)
        return self.boxes[reader.addr_spec]

    async def until(self, done, every=0.01):
        give_up = time.monotonic() + PATIENCE
        while not done():
            if self.daemon.leader.poll() is not None or time.monotonic() > give_up:
                raise Spoiled(f"Stuck in {self.phase}.\n{self.daemon.log.read_text()[-3000:]}")
            await asyncio.sleep(every)

    async def all_have(self, count):
        await self.until(lambda: all(len(self.mail(m)) >= count for m in self.members[::-1]), 0.1)

    def written(self, writer, raw, text):
        mail = reply_to(parse(raw), writer, text, datetime.now(UTC))
        return str(mail["To"]), mail.as_bytes()

    async def exchange(self, writer, raw, text):
        had = len(self.mail(writer))
        await self.server.deliver(*self.written(writer, raw, text))
        await self.until(lambda: len(self.mail(writer)) > had)

    async def command(self, text):
        """The host also gets players' remarks, and a reply to one of those is no command."""
        await self.until(self.desk)
        had = len(desk := self.desk())
        await self.server.deliver(*self.written(HOST, desk[-1], text))
        await self.until(lambda: len(self.desk()) > had, 0.05)

    def desk(self):
        return [raw for raw in self.mail(HOST) if b"\nSubject: Buzzpost desk" in raw]

    async def keep_moving(self):
        question = next(raw for raw in self.mail(ANN) if "your move" in parse(raw)["Subject"])
        for turn in range(10**6):
            phase, began = self.phase, time.monotonic()
            await self.exchange(ANN, question, f"1. Paris, {turn % 99 + 1}")
            self.waits[phase].append(time.monotonic() - began)
            await asyncio.sleep(BETWEEN_MOVES * Random(turn).random())

    async def state(self):
        return await self.store.run(lambda work: newest_crowd(work).phase)

    async def play(self):
        self.phase = "posting"
        await self.command("open quiz")
        await self.all_have(1)
        questions, rng = await self.store.run(paper), Random(1)
        replies = []
        for member in self.members:  # beforehand, or writing them would slow the server down
            text = "\n".join(f"{n}. {answer_to(q, rng)}" for n, q in enumerate(questions, 1))
            replies.append(self.written(member, self.mail(member)[0], text))
            await asyncio.sleep(0)
        self.phase, began = "replies", time.monotonic()
        for sent, reply in enumerate(replies):
            await self.server.deliver(*reply)
            await asyncio.sleep(max(began + sent / self.rate - time.monotonic(), 0))
        await self.all_have(2)
        self.phase = "close"
        await self.command("close quiz")
        read = len(self.mail(HOST))
        await self.command("confirm")
        while await self.state() == "playing":
            await asyncio.sleep(0.2)
            fresh, read = self.mail(HOST)[read:], len(self.mail(HOST))
            for raw in (raw for raw in fresh if "I propose" in text_of(parse(raw))):
                await self.exchange(HOST, raw, "approve")
        self.phase = "marks"
        await self.all_have(3)
        self.phase = "final"
        await self.command("close quiz")
        await self.command("confirm")
        await asyncio.sleep(BETWEEN_MOVES)

    async def check(self):
        players = select(func.count()).where(SeatRow.admitted, SeatRow.episode_id > 1)
        found = await self.store.run(lambda work: work.db.scalar(players)), await self.state()
        mails = Counter(len(self.mail(member)) for member in self.members)
        if found != (len(self.members), "final") or set(mails) != {3}:
            raise Spoiled(f"It ended with {found}, and these numbers of mails: {mails}")


def seconds_used(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def bytes_stored(work):
    pages, free, size = (
        work.db.connection().exec_driver_sql(f"PRAGMA {name}").scalar()
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


async def measure(folder, size, rate):
    members = crowd_of(size)
    async with MailServer(Clock()) as server:
        for each in (BOT, HOST, ANN, BOB, CY, *members):
            await server.add_user(each.addr_spec)
        ports = {"imap": server.imap_port, "smtp": server.smtp_port}
        config = folder / "buzzpost.toml"
        config.write_text(CONFIG.format(bot=BOT.addr_spec, host=HOST.addr_spec, **ports))
        (folder / "password").write_text(server.PASSWORD)
        command = [Path(sys.executable).with_name("buzzpost"), "--config", config, "run"]
        with Store.open(load_config(config)) as store, Processes(command, folder / "log") as daemon:
            run = Run(server, store, daemon, members, rate)
            await run.command(f"open net-poker with {ANN}, {BOB}, {CY}")
            await run.until(lambda: run.mail(ANN) and run.mail(CY))
            await store.run(add_members, members)
            before = seconds_used(daemon.leader.pid), await store.run(bytes_stored)
            moving = asyncio.create_task(run.keep_moving())
            await run.play()
            moving.cancel()
            await run.check()
            after = seconds_used(daemon.leader.pid), await store.run(bytes_stored)
    return after[0] - before[0], after[1] - before[1], run.waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[200, 2000])
    parser.add_argument("--rate", type=float, default=100, help="replies a second")
    options, first = parser.parse_args(), None
    print("players  processor s  (times)  stored MB  (times)  the seated player's longest wait, s")
    for size in options.sizes:
        with TemporaryDirectory() as folder:
            seconds, stored, waits = asyncio.run(measure(Path(folder), size, options.rate))
        first = first or (seconds, stored)
        longest = ", ".join(f"{phase} {max(each):.2f}" for phase, each in waits.items())
        times = seconds / first[0], stored / first[1]
        print(
            f"{size:7} {seconds:12.1f} {times[0]:8.1f} {stored / 1e6:10.1f} {times[1]:8.1f}", end=""
        )
        print(f"  {longest}", flush=True)


if __name__ == "__main__":
    main()
