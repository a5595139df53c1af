"""The inbox table. A mail is stored, once, before anything is done about it."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from itertools import accumulate
from typing import Any

from sqlalchemy import insert, select, union

from bot.mail.imap.client import INBOX, Fetched, Mailbox
from bot.mail.message import LARGEST_MAIL, Incoming
from bot.store.models import UNDER_WAY, Alias, Episode, InboxRow, Person, SeatRow, Token
from bot.store.work import Store, Work

BATCH = 50
SMALL_BATCH = 10
"""Of mail that can wait, so that a player's never waits long behind it."""
_LARGE = 2_000_000


@dataclass(frozen=True)
class Bookmark:
    """How far a folder has been read."""

    validity: int
    uid: int = 0
    rereading: bool = False
    """From its start, so that mail from before our first start may turn up."""
    passed_over: list[int] = field(default_factory=list)
    """Mail before `uid` that the server would not hand over."""


def how_many_fit(sizes: Sequence[int]) -> int:
    """In one batch, which is held in memory. The first always does."""
    return max(sum(total <= LARGEST_MAIL for total in accumulate(sizes)), 1)


def bookmark(work: Work, folder: str) -> Bookmark | None:
    return bookmarks(work).get(folder)


def bookmarks(work: Work) -> dict[str, Bookmark]:
    return {folder: Bookmark(**mark) for folder, mark in work.recall("bookmarks").items()}


def unread_folders(work: Work) -> dict[str, str]:
    """Why each cannot be read, by its name. The list of folders itself is named ""."""
    return dict(work.recall("unread_folders").get("causes", {}))


def note_unread_folders(work: Work, causes: dict[str, str]) -> None:
    work.remember("unread_folders", causes=dict(causes))


def first_start(work: Work) -> datetime | None:
    memo = work.recall("first_start")
    return datetime.fromisoformat(memo["at"]) if memo else None


async def begin_reading(store: Store, mailbox: Mailbox, started: datetime) -> None:
    """At the very first start, skip what the mailbox already held."""
    if await store.run(bookmark, INBOX):
        return
    since = started.replace(microsecond=0)
    uids = await mailbox.uids_after(0)
    fresh = [uid for uid, at in (await mailbox.arrivals(uids[-BATCH:])).items() if at >= since]
    last_old = min(fresh) - 1 if fresh else max(uids, default=0)
    await store.run(Work.remember, "first_start", at=since.isoformat())
    await store.run(keep, [], INBOX, Bookmark(mailbox.uid_validity, last_old))


def keep(work: Work, mails: Sequence[Fetched], folder: str, mark: Bookmark) -> None:
    """Store the mails that are new to us, and move the folder's bookmark."""
    rows: dict[str, dict[str, Any]] = {}
    for fetched in sorted(mails, key=lambda mail: mail.uid):
        row = _row(fetched)
        rows.setdefault(row["fingerprint"], row)
    stored = select(InboxRow.fingerprint).where(InboxRow.fingerprint.in_(rows))
    for fingerprint in work.db.scalars(stored).all():
        del rows[fingerprint]
    if rows:
        senders = {row["sender"] for row in rows.values()}
        prompt = _familiar(work, senders) - _of_a_crowd(work, rows.values())
        fresh = [row | {"stranger": row["sender"] not in prompt} for row in rows.values()]
        work.db.execute(insert(InboxRow), fresh)
        if any(len(row["raw"]) > _LARGE for row in rows.values()):
            work.db.connection().detach()  # to close it, since SQLite keeps the last values given
    work.remember("bookmarks", **work.recall("bookmarks") | {folder: asdict(mark)})


def _familiar(work: Work, senders: set[str]) -> set[str]:
    """Not someone whose earlier mail still waits as a stranger's: one sender's stays in order."""
    met = union(*(select(t.address).where(t.address.in_(senders)) for t in (Person, Alias)))
    waiting = select(InboxRow.sender).filter_by(state="new", stranger=True)
    behind = waiting.where(InboxRow.sender.in_(senders))
    return {*work.config.bot.hosts, *work.db.scalars(met)}.difference(work.db.scalars(behind))


def _of_a_crowd(work: Work, rows: Collection[dict[str, Any]]) -> set[str]:
    """The senders who answer a crowd's episode, unless they are hosts, or on stage in another."""
    crowds = select(Episode.id).where(Episode.crowd, Episode.phase.in_(UNDER_WAY))
    if not work.db.scalar(crowds.limit(1)):
        return set()
    own = work.config.bot.address
    pairs = [(row["sender"], token) for row in rows for token in Incoming(row["raw"]).tokens(own)]
    named = select(Token.token).where(Token.token.in_(token for _, token in pairs))
    crowd = set(work.db.scalars(named.join(Episode).where(Episode.crowd)))
    found = {sender for sender, token in pairs if token in crowd}
    playing = select(SeatRow.person_id).join(Episode).filter_by(phase="playing", crowd=False)
    first = select(Person.address).where(Person.id.in_(playing))
    on_stage = first.union(select(Alias.address).where(Alias.person_id.in_(playing)))
    return found.difference(work.db.scalars(on_stage), work.config.bot.hosts)


def _row(fetched: Fetched) -> dict[str, Any]:
    mail = Incoming(fetched.raw)
    return {
        "fingerprint": mail.fingerprint,
        "sender": mail.sender,
        "arrived_at": fetched.arrived_at,
        "size": fetched.size,
        "state": "new",
        "raw": fetched.raw,
    }
