"""The oldest waiting mail, with all that handling it usually needs, loaded in a few queries."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload, selectinload, undefer

from bot.mail.inbox import BATCH, how_many_fit
from bot.mail.message import Incoming
from bot.mail.outbox import sent_with
from bot.store.models import Episode, InboxRow, Person, StepRow, Token
from bot.store.work import Work

_MOST = BATCH * 4 // 5
"""Some replies cause several mails, and the mailer sends one batch for each of these."""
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
    mail: Incoming
    mixed: bool
    """It has several tokens, which disagree."""
    token: Token | None
    sent: list[str]
    """What we wrote with that token."""
    hosts: list[str]
    """Their names, as far as they are known."""


def next_batch(work: Work) -> tuple[list[Waiting], bool]:
    """And whether more may be waiting."""
    ids, more = _oldest(work)
    return (_load(work, ids) if ids else []), more


def _load(work: Work, ids: list[int]) -> list[Waiting]:
    rows = work.db.scalars(_WHOLE, {"ids": ids}).all()
    mails = [Incoming(row.raw) for row in rows]
    named = [mail.tokens(work.config.bot.address) for mail in mails]
    lone = [next(iter(found)) if len(found) == 1 else "" for found in named]
    tokens = {token.token: token for token in work.db.scalars(_TOKENS, {"tokens": lone})}
    sent = sent_with(work, tokens)
    people = work.load_people({*work.config.bot.hosts, *(mail.sender for mail in mails)})
    hosts = _names_of_hosts(work, people)
    return [
        Waiting(row, mail, len(found) > 1, tokens.get(token), sent.get(token, []), hosts)
        for row, mail, found, token in zip(rows, mails, named, lone, strict=True)
    ]


def _names_of_hosts(work: Work, people: Sequence[Person]) -> list[str]:
    as_they_write = (work.recall("host_names") or {}).get("names", {}).items()
    named = [*as_they_write, *((person.address, person.name) for person in people)]
    return [name for address, name in named if address in work.config.bot.hosts]


def _oldest(work: Work) -> tuple[list[int], bool]:
    """Strangers' mail comes last."""
    found = work.db.execute(_WAITING).all()
    ids = [mail.id for mail in found[: how_many_fit([mail.size for mail in found])]]
    return ids, len(found) == _MOST or len(ids) < len(found)
