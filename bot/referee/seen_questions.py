"""The questions whose answers have been mailed to each host. They are never put to that host."""

from collections.abc import Collection

from sqlalchemy import select

from bot.questions.bank import drawn_by
from bot.questions.rows import duplicate_key
from bot.referee.episodes import under_way
from bot.referee.people import mailboxes_of
from bot.referee.playing_hosts import playing
from bot.store.models import BankRow, Episode
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.questions import Question


def note(work: Work, host: str, question_ids: Collection[str]) -> None:
    """Records that the host has seen these questions, including their old wordings."""
    if not question_ids:
        return
    numbers = select(BankRow.id).where(BankRow.fingerprint.in_(question_ids))
    old = select(BankRow.fingerprint).where(BankRow.replaced_by.in_(numbers.correlate(None)))
    by_host = _by_host(work)
    known = by_host.get(host, [])
    if fresh := {*question_ids, *work.db.scalars(old)}.difference(known):
        work.remember("seen", hosts=by_host | {host: [*known, *sorted(fresh)]})


def by_players(work: Work, episode: Episode) -> set[str]:
    """The ids that a host who plays in this episode has seen, which it must not draw."""
    by_host = _by_host(work)
    hosts = playing(work, episode) if by_host else ()
    return {question_id for host in hosts for question_id in by_host.get(host, ())}


def by_address(work: Work, address: str) -> set[str]:
    """The ids that this address has seen as a host, and their duplicates now in play."""
    by_host = _by_host(work)
    boxes = mailboxes_of(work, address) if by_host else set()
    theirs = (ids for host, ids in by_host.items() if boxes & mailboxes_of(work, host))
    known: set[str] = set().union(*theirs)
    return known | _duplicates_in_play(work, known) if known else known


def _duplicates_in_play(work: Work, ids: set[str]) -> set[str]:
    """The drawn questions that duplicate these, under another theme or kind."""
    rows = work.db.scalars(select(BankRow.question).where(BankRow.fingerprint.in_(ids)))
    keys = {duplicate_key(load(Question, question)) for question in rows}
    drawn = (question for episode in under_way(work) for question in drawn_by(work, episode))
    return {question.id for question in drawn if duplicate_key(question) in keys}


def _by_host(work: Work) -> dict[str, list[str]]:
    return dict(work.recall("seen").get("hosts", {}))
