"""Plays a quiz through the real daemon, at two sizes.

Every member answers, and the host closes it, rules and makes it final. All the while a seated
player of Net Poker changes her move, and waits for each receipt. The daemon is a process of its
own, so its processor time leaves out the mail server's and the players'.
"""

import asyncio
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from bot.clock import Clock
from bot.config import load_config
from bot.referee.bulk import collector_paused
from bot.simulate.demo.server import MailServer
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import parse, reply_to, text_of
from bot.store.models import SeatRow
from bot.store.work import Store
from tests.bench.commands.stage import write_config
from tests.bench.peers.processes import Processes, Spoiled
from tests.bench.report import Row
from tests.support.command import BUZZPOST
from tests.support.quizzing import add_members, crowd_of, newest_crowd, paper
from tests.support.season import ANN, BOB, CY

REPLIES_A_SECOND = 100
PATIENCE, BETWEEN_MOVES, LONGEST_WAIT = 600, 1.0, 2  # seconds
WRONG = ("oak", "river", "Napoleon", "bridge", "copper", "Venus", "no idea", "crane", "bank")


def answers_to(questions, rng):
    return "\n".join(f"{n}. {_answer_to(each, rng)}" for n, each in enumerate(questions, 1))


def _answer_to(question, rng):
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
    def __init__(self, server, store, daemon, members):
        self.server, self.store, self.daemon = server, store, daemon
        self.members = members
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
            text = answers_to(questions, rng)
            replies.append(self.written(member, self.mail(member)[0], text))
            await asyncio.sleep(0)
        self.phase, began = "replies", time.monotonic()
        for sent, reply in enumerate(replies):
            await self.server.deliver(*reply)
            await asyncio.sleep(max(began + sent / REPLIES_A_SECOND - time.monotonic(), 0))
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


def bytes_stored(work):
    pages, free, size = (
        work.db.connection().exec_driver_sql(f"PRAGMA {name}").scalar()
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


@asynccontextmanager
async def daemon_in_play(folder, members):
    """Ann, Bob and Cy have their first questions."""
    async with MailServer(Clock()) as server:
        for each in (BOT, HOST, ANN, BOB, CY, *members):
            await server.add_user(each.addr_spec)
        config = write_config(folder, server.imap_port, server.smtp_port, "[posts]\nrounds = false")
        (folder / "password").write_text(server.PASSWORD)
        command = [BUZZPOST, "--config", config, "run"]
        with Store.open(load_config(config)) as store, Processes(command, folder / "log") as daemon:
            run = Run(server, store, daemon, members)
            await run.command(f"open net-poker with {ANN}, {BOB}, {CY}")
            await run.until(lambda: run.mail(ANN) and run.mail(CY))
            yield run


async def measure(folder, size):
    async with daemon_in_play(folder, crowd_of(size)) as run:
        await run.store.run(add_members, run.members)
        before = run.daemon.processor_seconds(), await run.store.run(bytes_stored)
        moving = asyncio.create_task(run.keep_moving())
        with collector_paused():  # it would stop the mail server, and the daemon get the blame
            await run.play()
        moving.cancel()
        await run.check()
        after = run.daemon.processor_seconds(), await run.store.run(bytes_stored)
    return after[0] - before[0], after[1] - before[1], run.waits


def quiz_rows(few, many):
    results = {}
    for name, size in (f"{few:,} players", few), ("Buzzpost", many):
        with TemporaryDirectory() as folder:
            results[name] = asyncio.run(measure(Path(folder), size))
    goal = {f"{few:,} players": 1.2 * many / few}
    seconds = {name: [used] for name, (used, _, _) in results.items()}
    yield Row(f"A quiz of {many:,}: the daemon's processor time", "s", seconds, goal)
    stored = {name: [added / 1e6] for name, (_, added, _) in results.items()}
    yield Row("What it adds to the database", "MB", stored, goal)
    phase, waits = max(results["Buzzpost"][2].items(), key=lambda each: max(each[1]))
    longest = {"Buzzpost": [max(waits)], "Goal": [LONGEST_WAIT]}
    yield Row(
        f"A seated player's longest wait in it (during the {phase})", "s", longest, {"Goal": 1}
    )
