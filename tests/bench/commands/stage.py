"""A small and a large database, each with the same episodes under way."""

import pickle
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random
from shutil import rmtree

from sqlalchemy import select, update

from bot.audience.posts import publish
from bot.clock import MovableClock
from bot.commands.from_hosts.by_mail import welcome_new_hosts
from bot.commands.host.league_sheets import bring_league
from bot.commands.order import Order
from bot.config import load_config
from bot.daemon import send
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
from bot.store.models import QUEUED, Episode, OutboxRow, Urgency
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
    playing: int
    """The number of Ann's episode of Net Poker."""


def write_config(folder, imap=1, smtp=1, more=""):
    file = folder / "buzzpost.toml"
    usual = CONFIG.format(bot=BOT.addr_spec, host=HOST.addr_spec, imap=imap, smtp=smtp)
    file.write_text(usual + more)
    return file


def receive(store, raw):
    fetched = Fetched(uid=1, arrived_at=store.clock.now(), size=len(raw), raw=raw)
    store.transact(inbox.keep, [fetched], INBOX, inbox.Bookmark(1))
    while store.transact(handle_batch):
        pass


def skip_copies(work):
    """Marks the members' copies of posts as sent, unworded. Returns how many there were."""
    queued = update(OutboxRow).filter_by(state=QUEUED, urgency=Urgency.POST)
    return work.db.execute(queued.values(state="sent", sent_at=work.now)).rowcount


def send_all(store):
    sent = []
    while mails := store.transact(send._next_batch):
        store.transact(send._record, [send.Attempt(m.id, store.clock.now(), None) for m in mails])
        sent += mails
    return sent


def kept_stage(folder, size):
    """Builds it, unless an earlier run left it in this folder."""
    file = folder.absolute() / f"{size.episodes}-{size.members}-{size.questions}" / "stage.pickle"
    if not file.exists():
        say(f"Building a database of {size}")
        rmtree(file.parent, ignore_errors=True)
        file.write_bytes(pickle.dumps(_build_stage(file.parent, size)))
    return pickle.loads(file.read_bytes())


def _build_stage(folder, size):
    """Ann, Bob and Cy are in Net Poker's second step, and Dee, Eve and Fay wait for a ruling.

    Gus is playing Top-Up Blackjack, and The Big Risk is open to enter.
    """
    folder.mkdir(parents=True)
    config, secrets, mails = write_config(folder), Random(1), {}
    clock = MovableClock()
    clock.advance(-timedelta(minutes=30))
    with Store.open(load_config(config), clock, lambda: secrets.randbytes(32).hex()) as store:

        def catch_up():
            store.transact(post_rounds)
            store.transact(skip_copies)
            mails.update({mail.recipient: mail.raw for mail in send_all(store)})

        def reply(writer, to, text):
            receive(store, reply_to(parse(mails[to]), writer, text, clock.now()).as_bytes())
            catch_up()

        def play_until_held(command, players):
            reply(HOST, "desk", f"{command} with {', '.join(map(str, players))}")
            for player in players:
                reply(player, player.addr_spec, _DOUBTFUL)
            clock.advance(timedelta(minutes=6))
            store.transact(act_on_deadlines, clock.now())
            catch_up()
            mails["ruling"] = mails[HOST.addr_spec]

        store.transact(_fill, size)
        playing = store.transact(next_number, "net-poker")
        store.transact(welcome_new_hosts)
        catch_up()
        mails["desk"] = mails[HOST.addr_spec]
        play_until_held("open net-poker", (ANN, BOB, CY))
        reply(HOST, "ruling", "approve")
        play_until_held("open net-poker exhibition", (DEE, EVE, FAY))
        reply(HOST, "desk", f"open top-up-blackjack with {GUS}")
        reply(HOST, "desk", "open big-risk")
        store.transact(prune)
    return Stage(config, size, mails, playing)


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
