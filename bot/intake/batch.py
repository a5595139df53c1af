"""The oldest waiting mail, with all that handling it usually needs, loaded in a few queries."""

from asyncio import Future
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload, selectinload, undefer

from bot.intake.attachments import FilesByMail, FilesUnread, may_have_files
from bot.mail.inbox import BATCH, how_many_fit
from bot.mail.message import Incoming
from bot.mail.outbox import sent_with
from bot.questions.attachments import Files
from bot.reading.parsed import ParsedMail
from bot.store.models import Episode, InboxRow, Person, StepRow, Token
from bot.store.work import Work

_MOST = BATCH * 4 // 5
"""Some replies cause several mails, and one batch is sent for each of these."""
_IN_TURN = (InboxRow.stranger, InboxRow.arrived_at, InboxRow.id)
_WAITING = (
    select(InboxRow.id, InboxRow.size).filter_by(state="new").order_by(*_IN_TURN).limit(_MOST)
)
_WHOLE = (
    select(InboxRow)
    .where(InboxRow.id.in_(bindparam("ids")))
    .order_by(*_IN_TURN)
    .options(undefer(InboxRow.raw))
)
_TOKENS = (
    select(Token)
    .where(Token.token.in_(bindparam("tokens")))
    .options(
        joinedload(Token.episode).options(
            selectinload(Episode.seats), selectinload(Episode.timers)
        ),
        joinedload(Token.step).options(selectinload(StepRow.turns), selectinload(StepRow.tokens)),
    )
)


@dataclass(frozen=True)
class Waiting:
    row: InboxRow
    mail: ParsedMail
    token: Token | None
    mixed: bool
    """It has several tokens, which disagree."""
    our_names: list[str]
    """The hosts', as far as they are known, and the bot's."""
    files: Future[Files] | None
    """The question files that a host has attached."""


def next_batch(work: Work, read: FilesByMail) -> tuple[list[Waiting], bool]:
    """And whether more may be waiting. Raises FilesUnread if `read` lacks a host's files."""
    ids, more = _oldest(work)
    batch = _load(work, ids, read) if ids else []
    for waiting in batch:
        if not waiting.files and may_have_files(work, waiting.mail, waiting.token):
            raise FilesUnread(waiting.row.id, waiting.mail)
    return batch, more


def _load(work: Work, ids: list[int], read: FilesByMail) -> list[Waiting]:
    bot, rows = work.config.bot, work.db.scalars(_WHOLE, {"ids": ids}).all()
    mails = [Incoming(row.raw) for row in rows]
    named = [mail.tokens(bot.address) for mail in mails]
    lone = [next(iter(found)) if len(found) == 1 else "" for found in named]
    tokens = {token.token: token for token in work.db.scalars(_TOKENS, {"tokens": lone})}
    sent = sent_with(work, tokens)
    people = work.load_people({*bot.hosts, *(mail.sender for mail in mails)})
    names = [*_names_of_hosts(work, people), bot.name]
    batch = []
    for row, headers, found, token in zip(rows, mails, named, lone, strict=True):
        mail, files = read.get(row.id) or (ParsedMail(headers, sent.get(token, [])), None)
        batch.append(Waiting(row, mail, tokens.get(token), len(found) > 1, names, files))
    return batch


def _names_of_hosts(work: Work, people: Sequence[Person]) -> list[str]:
    as_they_write = (work.recall("host_names") or {}).get("names", {}).items()
    named = [*as_they_write, *((person.address, person.name) for person in people)]
    return [name for address, name in named if address in work.config.bot.hosts]


def _oldest(work: Work) -> tuple[list[int], bool]:
    """Strangers' mail comes last."""
    found = work.db.execute(_WAITING).all()
    ids = [mail.id for mail in found[: how_many_fit([mail.size for mail in found])]]
    return ids, len(found) == _MOST or len(ids) < len(found)
