"""The oldest waiting mail, with all that handling it usually needs, loaded in a few queries.

Loading by the batch, here and in sending, saves over a tenth of a backlog's time.
A host's sheets are slow to read. That is done between transactions, so that play goes on.
"""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload, undefer

from bot.commands.attachments import Files, read_attachments
from bot.intake.senders import is_at_the_desk, names_of_hosts
from bot.mail.inbox import BATCH, SMALL_BATCH, how_many_fit
from bot.mail.message import Incoming
from bot.mail.outbox import sent_with
from bot.reading.parsed import ParsedMail
from bot.referee.episodes import is_large, load_seats
from bot.store.models import Episode, InboxRow, StepRow, Token
from bot.store.work import Store, Work

FilesByMail = Mapping[int, tuple[ParsedMail, asyncio.Future[Files]]]
"""By inbox row. A future keeps a reader's fault too, to be raised when its mail is handled."""
_MOST = BATCH * 4 // 5
"""Some replies cause several mails, and one batch is sent for each of these."""
_IN_TURN = (InboxRow.stranger, InboxRow.arrived_at, InboxRow.id)
"""The mail of strangers and of crowds comes last."""
_WITH_A_TOKEN = joinedload(Token.episode).selectinload(Episode.timers), joinedload(Token.step)


@dataclass(frozen=True)
class Waiting:
    row: InboxRow
    mail: ParsedMail
    token: Token | None
    mixed: bool
    """It has several tokens, which disagree."""
    our_names: list[str]
    """The hosts', as far as they are known, and the bot's."""
    files: asyncio.Future[Files] | None
    """The sheets that a host has attached."""


class _FilesUnread(Exception):
    """Ends the transaction, which is run again once this mail's files have been read."""

    def __init__(self, waiting: Waiting) -> None:
        self.row_id, self.mail = waiting.row.id, waiting.mail


async def with_files(store: Store, handle: Callable[[Work, FilesByMail], bool]) -> bool:
    """Runs a transaction that calls `next_batch`, having read the files of that batch."""
    read: FilesByMail = {}
    while True:
        try:
            return await store.run(handle, read)
        except _FilesUnread as unread:
            files = asyncio.ensure_future(asyncio.to_thread(read_attachments, unread.mail))
            read = {**read, unread.row_id: (unread.mail, files)}
            await asyncio.wait([files])


def next_batch(
    work: Work, read: FilesByMail, arrived_by: datetime | None = None
) -> tuple[list[Waiting], bool]:
    """And whether more may be waiting."""
    sizes = select(InboxRow.id, InboxRow.size, InboxRow.stranger).filter_by(state="new")
    if arrived_by:
        sizes = sizes.where(InboxRow.arrived_at <= arrived_by)
    oldest = work.db.execute(sizes.order_by(*_IN_TURN).limit(_MOST)).all()
    due = [mail for mail in oldest if not mail.stranger] or oldest[:SMALL_BATCH]
    ids = [mail.id for mail in due[: how_many_fit([mail.size for mail in due])]]
    batch = _load(work, ids, read) if ids else []
    for waiting in batch:
        if not waiting.files and _may_have_files(work, waiting):
            raise _FilesUnread(waiting)
    return batch, len(oldest) == _MOST or len(ids) < len(oldest)


def _load(work: Work, ids: list[int], read: FilesByMail) -> list[Waiting]:
    whole = select(InboxRow).where(InboxRow.id.in_(ids))
    if not read:  # or a large mail would be in memory twice
        whole = whole.options(undefer(InboxRow.raw))
    bot, rows = work.config.bot, work.db.scalars(whole.order_by(*_IN_TURN)).all()
    mails = [read[row.id][0].headers if row.id in read else Incoming(row.raw) for row in rows]
    named = [mail.tokens(bot.address) for mail in mails]
    lone = [next(iter(found)) if len(found) == 1 else "" for found in named]
    issued = select(Token).where(Token.token.in_(lone)).options(*_WITH_A_TOKEN)
    tokens = {token.token: token for token in work.db.scalars(issued)}
    load_seats(work, [token.episode for token in tokens.values()])
    _load_turns(work, [token.step for token in tokens.values()])
    sent = sent_with(work, tokens)
    people = work.load_people({*bot.hosts, *(mail.sender for mail in mails)})
    names = [*names_of_hosts(work, people), bot.name]
    batch = []
    for row, headers, found, token in zip(rows, mails, named, lone, strict=True):
        mail, files = read.get(row.id) or (ParsedMail(headers, sent.get(token, [])), None)
        batch.append(Waiting(row, mail, tokens.get(token), len(found) > 1, names, files))
    return batch


def _load_turns(work: Work, steps: list[StepRow | None]) -> None:
    if ids := {step.id for step in steps if step and not is_large(step.episode)}:
        found = select(StepRow).where(StepRow.id.in_(ids))
        work.db.scalars(found.options(selectinload(StepRow.turns))).all()


def _may_have_files(work: Work, waiting: Waiting) -> bool:
    """By its headers alone, since a large body is slow to parse."""
    token, mail = waiting.token, waiting.mail.headers
    is_text = mail.header("content-type").lower().startswith(("text/plain", "text/html"))
    is_a_hosts = token is not None and is_at_the_desk(work, mail, token)
    return is_a_hosts and (not is_text or mail.has("content-disposition"))
