"""All that the benchmark knows of Buzzpost's insides: filling a database, and looking into one."""

import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice

from sqlalchemy import NullPool, create_engine, func, insert, select
from sqlalchemy.orm import Session

from bot.config import load_config
from bot.questions.pack_rows import copy_starter_pack
from bot.referee.journal import Journal
from bot.referee.people import ensure_person
from bot.referee.qualifying import create_episode, seat_directly
from bot.shows import SHOWS
from bot.store.models import QUEUED, Episode, InboxRow, OutboxRow, Person, StepRow, Token, Turn
from bot.store.work import Store, Work, random_secret
from rules.engine.asks import Quiz
from rules.engine.codec import load_asks
from tests.bench.peers import copies
from tests.bench.peers.post import player_number

_HISTORY = timedelta(days=60)
"""Within `keep_mail`, so that nothing is pruned."""


@dataclass(frozen=True)
class OpenTurn:
    id: int
    asks: dict
    questions: dict


class Database:
    """The one beside a config file."""

    def __init__(self, config_file):
        self._config = load_config(config_file)
        self.file = config_file.with_name("buzzpost.db")
        self._engine = create_engine(f"sqlite:///{self.file}", poolclass=NullPool)

    def open_episodes(self, tables):
        """Each table is a show's name, its settings, and its players' addresses."""
        self._change(_open_episodes, tables)

    def originals(self):
        with self._look() as work:
            return copies.originals(work)

    def add_copy(self, originals, number):
        self._change(copies.add_copy, originals, number)

    def add_old_mail(self, total, replies):
        """Copies of real mail, half received and half sent, until that many are stored."""
        self._change(_add_old_mail, total, replies)

    def copy_to(self, file):
        with closing(sqlite3.connect(self.file)) as db, closing(sqlite3.connect(file)) as copy:
            db.backup(copy)

    def open_turns(self, players):
        """By token."""
        theirs = (
            select(Token.token, Turn, StepRow)
            .join_from(Person, Turn, Turn.person_id == Person.id)
            .join(StepRow, StepRow.id == Turn.step_id)
            .join(Token, Token.episode_id == StepRow.episode_id)
            .where(Token.step_id == StepRow.id, Token.address == Person.address)
            .where(Person.address.in_(players), StepRow.state == "open", ~Turn.complete)
        )
        with self._look() as work:
            found = work.db.execute(theirs.order_by(Turn.id)).all()
            return {token: _open_turn(work, turn) for token, turn, _step in found}

    def is_at_rest(self):
        with self._look() as work:
            waiting = _count(work, InboxRow, InboxRow.state == "new")
            return not waiting and not _count(work, OutboxRow, OutboxRow.state == QUEUED)

    def received(self):
        with self._look() as work:
            return _count(work, InboxRow)

    def faults(self, replies, received_before):
        """A line for each way in which these replies did not count exactly once."""
        with self._look() as work:
            stored = select(InboxRow.state, InboxRow.note).order_by(InboxRow.id)
            fates = work.db.execute(stored.offset(received_before)).all()
            turns = select(Turn.id, Turn.moves).where(Turn.id.in_(reply.turn for reply in replies))
            held = dict(work.db.execute(turns).all())
            receipts = Counter(work.db.scalars(select(OutboxRow.in_reply_to)))
            unsent = _count(work, OutboxRow, OutboxRow.state != "sent")
            paused = _count(work, Episode, Episode.paused_at.is_not(None))
        if len(fates) != len(replies):
            yield f"{len(replies)} replies were sent, and {len(fates)} stored"
        if paused:
            yield f"{paused} episodes were paused by a fault"
        if unsent:
            yield f"{unsent} mails were never sent"
        yield from (f"a reply is {state}: {note}" for state, note in fates if state != "helpful")
        for reply in replies:
            moves = {name: each["move"] for name, each in held[reply.turn].items()}
            if moves != reply.moves:
                yield f"{reply.sender} meant {reply.moves}, but {moves} is held"
            if receipts[reply.message_id] != 1:
                yield f"{reply.sender} has {receipts[reply.message_id]} receipts in the outbox"

    @contextmanager
    def _look(self):
        with Session(self._engine) as db:
            db.connection().exec_driver_sql("BEGIN")  # one snapshot
            yield Work(db, self._config, datetime.now(UTC), random_secret)

    def _change(self, job, *args):
        with Store.open(self._config) as store:
            store.transact(job, *args)


def _count(work, model, *where):
    return work.db.scalar(select(func.count(model.id)).where(*where))


def _open_turn(work, turn):
    asks = load_asks(turn.asks)
    is_a_quiz = any(isinstance(ask, Quiz) for ask in asks.values())
    questions = Journal(work, turn.step.episode).game.questions if is_a_quiz else {}
    return OpenTurn(turn.id, asks, questions)


def _open_episodes(work, tables):
    copy_starter_pack(work)
    for name, settings, addresses in tables:
        episode = create_episode(work, SHOWS[name], SHOWS[name].settings(**settings))
        players = [ensure_person(work, each, f"Player {player_number(each)}") for each in addresses]
        seat_directly(work, episode, players)


def _add_old_mail(work, total, replies):
    pairs = max(total - _count(work, InboxRow) - _count(work, OutboxRow) + 1, 0) // 2
    theirs = OutboxRow.recipient.in_({reply.sender for reply in replies})
    sent = work.db.execute(select(OutboxRow.__table__).where(theirs)).mappings().all()
    inbox, outbox = [], []
    for number, (reply, mail) in enumerate(islice(zip(cycle(replies), cycle(sent)), pairs)):
        at = work.now - _HISTORY * (1 - number / pairs)
        inbox.append(
            {"fingerprint": random_secret(), "sender": reply.sender, "arrived_at": at}
            | {"size": len(reply.raw), "state": "helpful", "raw": reply.raw}
        )
        outbox.append(
            {name: value for name, value in mail.items() if name not in ("id", "timer_id")}
            | {"message_id": f"<{number}.{mail['message_id'][1:]}"}
            | dict.fromkeys(("written_at", "sent_at", "try_at"), at)
        )
    if pairs:
        work.db.execute(insert(InboxRow.__table__), inbox)
        work.db.execute(insert(OutboxRow.__table__), outbox)
