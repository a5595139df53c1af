"""A small and a large database, each with the same episodes under way."""

import asyncio
import pickle
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random
from shutil import copy, rmtree

from sqlalchemy import delete, select, update

from bot.audience.posts import publish
from bot.clock import MovableClock
from bot.commands.from_hosts.by_mail import welcome_new_hosts
from bot.commands.host.league_sheets import bring_league
from bot.commands.order import Order
from bot.config import load_config
from bot.daemon import send
from bot.intake.batch import with_files
from bot.intake.routing import handle_batch
from bot.leagues.reading import read_league
from bot.mail import inbox
from bot.mail.imap.client import INBOX, Fetched
from bot.questions.adding import add_questions
from bot.questions.pack_rows import copy_starter_pack
from bot.referee.deadlines import act_on_deadlines
from bot.referee.numbering import next_number
from bot.render.digest import post_digest
from bot.render.round_posts import post_rounds
from bot.sheets.grid import Place
from bot.simulate.demo.studio import BOT, HOST, person
from bot.simulate.demo.writing import parse, reply_to
from bot.store.models import QUEUED, DeferredMail, Episode, OutboxRow, Token, Urgency
from bot.store.pruning import prune
from bot.store.work import Store
from tests.bench.commands import inputs
from tests.bench.report import say
from tests.support.busy import play_without_mail
from tests.support.green_room import play
from tests.support.quizzing import add_members, crowd_of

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
[shows.net-poker]
audience_games = []
"""
SHOWS_PLAYED = "dealers-choice", "big-risk", "net-poker"
ANN, BOB, CY, DEE, EVE, FAY, GUS = CAST = [
    person(name) for name in ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus")
]
_DOUBTFUL = "\n".join(f"{n}. zorblat, {n}" for n in range(1, 6))
_OLD_POSTS = 10


@dataclass(frozen=True)
class Size:
    episodes: int
    members: int
    questions: int


SMALL, LARGE = Size(3, 20, 500), Size(200, 2_000, 50_000)


@dataclass(frozen=True)
class Stage:
    config: Path
    size: Size
    mails: dict
    """What a command may answer: "desk", "ruling", and by address, a player's latest mail."""
    words: dict
    """What a command may name: "playing" is the number of Ann's episode of Net Poker."""


def write_config(folder, imap=1, smtp=1, more=""):
    file = folder / "buzzpost.toml"
    usual = CONFIG.format(bot=BOT.addr_spec, host=HOST.addr_spec, imap=imap, smtp=smtp)
    file.write_text(usual + more)
    return file


def copy_of(stage, folder):
    """Its database, since a command may change it."""
    rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    copy(stage.config.with_name("buzzpost.db"), folder)
    return folder


def receive(store, *raws):
    now = store.clock.now()
    fetched = [Fetched(uid=1, arrived_at=now, size=len(raw), raw=raw) for raw in raws]
    store.transact(inbox.keep, fetched, INBOX, inbox.Bookmark(1))
    while asyncio.run(with_files(store, handle_batch)):
        pass


def skip_copies(work):
    """Drops the mail to all members, or to all of a crowd, unworded. Returns how much there was."""
    queued = update(OutboxRow).filter_by(state=QUEUED, urgency=Urgency.POST)
    copies = work.db.execute(queued.values(state="sent", sent_at=work.now)).rowcount
    return copies + work.db.execute(delete(DeferredMail)).rowcount


def send_all(store):
    sent = []
    while mails := store.transact(send._next_batch):
        store.transact(send._record, [send.Attempt(m.id, store.clock.now(), None) for m in mails])
        sent += mails
    return sent


class Director:
    """Plays the people's parts, with no mail server."""

    def __init__(self, store, config, size, before):
        self.store, self.config, self.size = store, config, size
        self.mails, self.words = (dict(before.mails), dict(before.words)) if before else ({}, {})

    def stage(self):
        return Stage(self.config, self.size, self.mails, self.words)

    def note(self, sent):
        for mail in sent:
            self.mails[mail.recipient] = mail.raw
            if mail.recipient == HOST.addr_spec and self.store.transact(_awaits_a_ruling, mail):
                self.mails["ruling"] = mail.raw

    def catch_up(self):
        self.store.transact(post_rounds)
        self.store.transact(skip_copies)
        self.note(send_all(self.store))

    def written(self, writer, to, text):
        return reply_to(parse(self.mails[to]), writer, text, self.store.clock.now()).as_bytes()

    def reply(self, writer, to, text):
        receive(self.store, self.written(writer, to, text))
        self.catch_up()

    def play_until_held(self, command, players):
        self.reply(HOST, "desk", f"{command} with {', '.join(map(str, players))}")
        for player in players:
            self.reply(player, player.addr_spec, _DOUBTFUL)
        self.store.clock.advance(timedelta(minutes=6))
        self.store.transact(act_on_deadlines, self.store.clock.now())
        self.catch_up()


def _awaits_a_ruling(work, mail):
    row = work.db.get(OutboxRow, mail.id)
    return bool(work.db.get(Token, row.token).step_id)


@contextmanager
def directing(folder, size, before=None):
    config, secrets = write_config(folder), Random(folder.name)
    with Store.open(load_config(config), MovableClock(), lambda: secrets.randbytes(32).hex()) as s:
        yield Director(s, config, size, before)


def kept(folder, build, given):
    """The stage that `build` makes in this folder, unless an earlier run left it there."""
    file = folder.absolute() / "stage.pickle"
    if not file.exists():
        say(f"Building the database {folder.parent.name}/{folder.name}")
        rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        file.write_bytes(pickle.dumps(build(file.parent, given)))
    return pickle.loads(file.read_bytes())


def in_play(folder, size):
    """Ann, Bob and Cy are in Net Poker's second step, and Dee, Eve and Fay wait for a ruling.

    Gus is playing Top-Up Blackjack, and The Big Risk is open to enter.
    """
    with directing(folder, size) as director:
        store = director.store
        store.clock.advance(-timedelta(minutes=30))
        store.transact(_fill, size)
        director.words["playing"] = store.transact(next_number, "net-poker")
        store.transact(welcome_new_hosts)
        director.catch_up()
        director.mails["desk"] = director.mails[HOST.addr_spec]
        director.play_until_held("open net-poker", (ANN, BOB, CY))
        director.reply(HOST, "ruling", "approve")
        director.play_until_held("open net-poker exhibition", (DEE, EVE, FAY))
        director.reply(HOST, "desk", f"open top-up-blackjack with {GUS}")
        director.reply(HOST, "desk", "open big-risk")
        store.transact(prune)
    return director.stage()


def _fill(work, size):
    past = replace(work, now=work.now - timedelta(days=7))
    questions = enumerate(inputs.questions(size.questions))
    add_questions(past, [(Place("row", n), question) for n, question in questions])
    copy_starter_pack(past)
    add_members(past, [*CAST, *crowd_of(size.members - len(CAST))])
    bring_league(past, Order(), read_league("league.csv", inputs.league(size.members // 2)), "")
    play(past, "net-poker", ("Una", "Val", "Wes"))  # by the referee, so that its record verifies
    play_without_mail(past, islice(cycle(SHOWS_PLAYED), size.episodes - 1))
    for episode in work.db.scalars(select(Episode).order_by(-Episode.id).limit(_OLD_POSTS)).all():
        publish(past, "news", "word", {"kind": "cancelled", "fields": {}}, episode)
    past.remember("digest", period=past.now.isoformat(), event=10**9)
    post_digest(replace(past, now=work.now))
    skip_copies(past)
