"""Saves what this release stores, in tests/saved/VERSION, for every later release to open.

Run it as `python -m tools.save_release`. Its players are simulated.
"""

import asyncio
import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import select

from bot.clock import MovableClock
from bot.commands.from_hosts.by_mail import welcome_new_hosts
from bot.config import load_config
from bot.fairness.record import as_file, record_of
from bot.mail.message import LARGEST_MAIL
from bot.referee.journal import Journal
from bot.simulate.demo.studio import BOT, HOST, LIST, person
from bot.simulate.demo.writing import new_mail
from bot.store.models import QUEUED, OutboxRow
from bot.store.work import Store, Work
from rules.engine.game import Game
from tools.mailroom import Billed, Mailroom, arrive, episode_of
from tools.stored_names import stored_names

ROOT = Path(__file__).parents[1]
CONFIG = """\
[bot]
address = "dealer@example.test"
hosts = ["host@example.test"]
list = "games@example.test"
database = "sqlite:///buzzpost.db"

[imap]
host = "127.0.0.1"

[smtp]
host = "127.0.0.1"

[play]
review = "all"
"""
ANN, BOB, CY, DEE, EVE, FAY = map(person, ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay"))
HAL, IVY = person("Hal"), person("Ivy")
ANN_AT_WORK = person("Ann.Work")
CAST = f"with {ANN}, {BOB} and {CY}"

FINAL, EXPRESS = ("net-poker", 1), ("net-poker", 2)
RETAKEN, HELD = ("big-risk", 1), ("big-risk", 2)
OVER, BLACKJACK = ("top-up-blackjack", 1), ("top-up-blackjack", 2)
SURVIVOR, QUALIFYING = ("high-survivor", 1), ("high-survivor", 2)
DEALERS, DICE, SLOT = ("dealers-choice", 1), ("poker-dice", 1), ("video-slot", 2)
QUIZ = ("quiz", 1)
RECORDS = {
    "net-poker": FINAL,
    "net-poker-express": EXPRESS,
    "big-risk-retake": RETAKEN,
    "big-risk-express": HELD,
    "dealers-choice": DEALERS,
    "top-up-blackjack": OVER,
    "high-survivor": SURVIVOR,
    "poker-dice": DICE,
    "video-slot": SLOT,
    "quiz": QUIZ,
}


async def finish(room: Mailroom, billed: Billed) -> None:
    await room.play(billed)
    if (await room.store.run(episode_of, billed)).phase != "final":
        await room.host(f"close {billed[0]} {billed[1]}")


async def enter(room: Mailroom, billed: Billed) -> None:
    for number, entrant in enumerate((EVE, DEE), 7):
        await room.reply(entrant, await room.last(LIST, billed), str(number))


async def begin_a_league(room: Mailroom) -> None:
    await room.host(f"open net-poker {CAST}")
    await finish(room, FINAL)
    await room.host("close video-slot 1")
    await room.host("schedule net-poker express after 3 days")
    await room.reply(ANN, await room.last(ANN), f"link {ANN_AT_WORK.addr_spec}")
    await room.reply(ANN, await room.last(ANN), "confirm")
    await room.reply(ANN_AT_WORK, await room.last(ANN_AT_WORK), "confirm")


async def begin_a_season(room: Mailroom) -> None:
    """With corrections, a plan, a waiting note, members, and a quiz that they have answered."""
    for command in (
        "set net-poker jackpot 65000",
        "set net-poker Bob winnings 1200",
        "add question: Capital of Peru? answer: Lima comment: By the sea. "
        "episode: net-poker 5 round: 2",
        "note for net-poker 5: Welcome back.",
        f"members add {HAL}, {IVY}",
        "open quiz",
    ):
        await room.host(command)
    for member in (HAL, IVY):
        await room.reply(member, await room.last(member, QUIZ), "4. B 5. true 6. 12")


async def begin_every_show(room: Mailroom) -> None:
    await room.host(f"open net-poker express {CAST}")
    while not await room.store.run(_has_answers_ahead, EXPRESS):
        await room.play(EXPRESS, 1)
    await room.host(f"open big-risk {CAST}")
    await room.play(RETAKEN, 4)
    await room.host("overrule 1 in big-risk 1")
    await room.play(RETAKEN, 1)
    await room.host(f"open big-risk express {CAST}")
    await room.host(f"open dealers-choice {CAST}")
    await room.play(DEALERS, 2)
    await play_up_to_questions(room, DEALERS)
    await room.host(f"open top-up-blackjack {CAST}")
    await room.play(OVER)
    await room.host(f"open high-survivor express {CAST}")
    await room.host("open high-survivor")
    await room.host("open video-slot")
    for billed in (QUALIFYING, DICE, SLOT):
        await enter(room, billed)
    await room.host("close poker-dice 1")
    await room.reply(ANN, *await room.move_of(ANN, SURVIVOR))
    mail, answers = await room.move_of(ANN, DEALERS)
    await room.reply(ANN, mail, answers.splitlines()[0])  # a partial move


async def play_up_to_questions(room: Mailroom, billed: Billed) -> None:
    while not await room.store.run(_asks_questions, billed):
        await room.play(billed, 1)


def _asks_questions(work: Work, billed: Billed) -> bool:
    return bool(_game(work, billed).unplayed_questions)


def _has_answers_ahead(work: Work, billed: Billed) -> bool:
    return bool(_game(work, billed).unplayed_answers)


def _game(work: Work, billed: Billed) -> Game:
    game = Journal(work, episode_of(work, billed)).game
    if game.outcome:
        raise RuntimeError(f"{billed} ended before the step that was wanted. Try another seed.")
    return game


async def leave_mail_queued(room: Mailroom) -> None:
    """One of each template, except `help`, which goes only while nothing is open."""
    await play_up_to_questions(room, HELD)
    await room.reply(FAY, await room.last(LIST, QUALIFYING), "12")
    await room.reply(FAY, await room.last(FAY), "forget me")
    room.sending = False
    await room.reply(FAY, await room.last(FAY), "confirm")
    await room.reply(BOB, await room.last(BOB, RETAKEN), "When is the next show?")
    await room.reply(ANN, await room.last(LIST, QUIZ), "4. A, I suppose, though who knows")
    await room.all_move(HELD)
    await room.reply(HOST, await room.last(HOST), "cancel dealers-choice")
    await room.reply(DEE, await room.last(DEE, QUALIFYING), "40")
    await room.reply(BOB, await room.last(BOB, DEALERS), "status")
    await room.reply(BOB, await room.last(BOB, DEALERS), "A photograph.", LARGEST_MAIL + 1)
    await room.reply(CY, await room.last(CY, OVER), "protest: the dealer should have stood")
    stray = new_mail(person("Gus"), BOT.addr_spec, "help", "help", room.store.clock.now())
    await room.store.run(arrive, stray.as_bytes())
    for command in (
        "close video-slot 2",
        f"open top-up-blackjack {CAST}",
        "open poker-dice",
        "say to the list: Welcome to the second week.",
        "post digest",
        "close quiz 1",
        "approve quiz 1",
        "open quiz",
        "season net-poker",
        f"members add {person('Jo')}",
        "tell Bob: Next week.",
    ):
        await room.host(command)
    await room.reply(DEE, await room.last(LIST, QUIZ), "4. A")  # too late
    queued = select(OutboxRow.template).filter_by(state=QUEUED)
    templates = {path.stem for path in ROOT.glob("templates/mail/*.j2")} - {"page.html", "help"}
    if lacking := templates - await room.store.run(lambda work: set(work.db.scalars(queued))):
        raise RuntimeError(f"No mail is queued of these templates: {sorted(lacking)}")


async def leave_replies(room: Mailroom, folder: Path) -> None:
    """One in the inbox, unhandled, and others still on their way."""
    await room.store.run(arrive, room.written(BOB, *await room.move_of(BOB, SURVIVOR)))
    replies = {
        "move-from-an-alias": room.written(ANN_AT_WORK, *await room.move_of(ANN, DEALERS)),
        "entry": room.written(EVE, await room.last(EVE, QUALIFYING), "Make that 55"),
        "host": room.written(HOST, await room.last(HOST), "status"),
    }
    folder.mkdir()
    for name, raw in replies.items():
        (folder / f"{name}.eml").write_bytes(raw)


async def import_questions(room: Mailroom) -> None:
    """Last, since a host's own questions go before the starter pack's."""
    mail = new_mail(HOST, BOT.addr_spec, "", "", room.store.clock.now())
    mail.replace_header("Subject", (await room.last(HOST))["Subject"])
    sheet = (ROOT / "bot/questions/template.csv").read_text(encoding="utf-8")
    mail.add_attachment(sheet, subtype="csv", filename="questions.csv")
    await room.store.run(arrive, mail.as_bytes())
    await room.catch_up()


def dump_database(database: Path, target: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        target.write_bytes(gzip.compress("\n".join(connection.iterdump()).encode(), mtime=0))


async def write_records(room: Mailroom, folder: Path) -> None:
    room.sending = True
    await room.catch_up()
    folder.mkdir()
    for name, billed in RECORDS.items():
        await finish(room, billed)
        record = await room.store.run(lambda w, b: record_of(w, episode_of(w, b)), billed)
        (folder / f"{name}.json").write_bytes(as_file(record))


async def save(scratch: Path, folder: Path) -> None:
    folder.mkdir()
    for place in (scratch, folder):
        (place / "config.toml").write_text(CONFIG)
    clock, secrets = MovableClock(), Random(1)
    config = load_config(scratch / "config.toml")
    with Store.open(config, clock, lambda: secrets.randbytes(32).hex()) as store:
        room = Mailroom(store, clock)
        await store.run(welcome_new_hosts)
        for part in (begin_a_league, begin_a_season, begin_every_show, leave_mail_queued):
            await part(room)
        await import_questions(room)
        await leave_replies(room, folder / "replies")
        dump_database(scratch / "buzzpost.db", folder / "database.sql.gz")
        (folder / "saved-at.txt").write_text(f"{clock.now().isoformat()}\n")
        (folder / "names.json").write_text(json.dumps(stored_names(), indent=0) + "\n")
        await write_records(room, folder / "records")


def main() -> None:
    target = ROOT / "tests/saved" / version("buzzpost")
    with TemporaryDirectory() as scratch:
        asyncio.run(save(Path(scratch), draft := Path(scratch, "saved")))
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(draft, target)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
