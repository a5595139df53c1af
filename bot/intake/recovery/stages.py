"""From a restored database to play that can go on. No mail is sent until this has been done."""

from datetime import datetime

from sqlalchemy import Select, func, select

from bot.audience.posts import publish
from bot.intake.recovery.gap import Gap, token_of
from bot.mail import server_contact
from bot.mail.message import Incoming
from bot.mail.notes_to_self import leave_note
from bot.mail.outbox import person_token, post, tell_hosts
from bot.referee.deferred_mail import write_to_each
from bot.referee.episodes import episode_facts, under_way
from bot.referee.lost_questions import any_drawn_since, mark_as_drawn
from bot.referee.new_takes import announce_new_take, is_take_pending, tell_of_new_take
from bot.referee.rewinding import MAY_HAVE_GONE, rewind
from bot.store.models import InboxRow, OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json, dump

_MOST_RESTORES = 5
_MOST_ORDERS_LISTED = 40
_HELD = (OutboxRow.state == "set_aside") & (OutboxRow.note == MAY_HAVE_GONE)


def recover(work: Work) -> None:
    """Call it once INBOX has been read, and before any of its mail is handled."""
    memo = work.recall("restore")
    if memo and memo["stage"] != "done":
        _recover(work)
    elif memo and (late := _late_mail(work, memo)):
        mail = _answer(work, Gap(work).read(late))
        if mail["orders"] or mail["unproved"]:
            tell_hosts(work, "restored_late_mail", **mail)


def _recover(work: Work) -> None:
    since = server_contact.last_contact(work, "imap")
    gap = Gap(work).read(work.db.scalars(_waiting()).all())
    opened = gap.traces.lost_episodes()
    _rewind(work, opened, list(gap.traces.quoted), gap.restores)
    takes = [(each, take) for each in under_way(work) if (take := announce_new_take(work, each))]
    mail = _answer(work, gap)
    memo = work.recall("restore")
    for episode, take in takes:
        tell_of_new_take(work, episode, take, memo["entered"].get(str(episode.id), ()))
    stalled = [episode for episode in under_way(work) if is_take_pending(work, episode)]
    for episode in stalled:
        write_to_each(work, episode, [seat.seat for seat in episode.seats], "paused")
    news = {
        "since": since,
        "takes": [dump(take) | {"episode": episode_facts(e)} for e, take in takes],
    }
    if takes or opened or stalled:
        publish(work, "news", "word", {"kind": "restored", "fields": news})
    held = work.db.scalar(select(func.count()).where(_HELD))
    tell_hosts(work, "restored", None, **news, **mail, moved=memo["moved"], held=held)
    leave_note(work, "restored")
    _close_the_gap(work, memo["bank_from"])


def _rewind(work: Work, opened: list[str], seen: list[str], earlier_restores: int) -> None:
    """A command from the shell may have done it already, without knowing what the mail shows."""
    through = work.recall("restore").get("bank_through")
    is_done = through is not None and not (opened or any_drawn_since(work, through, seen))
    for _ in range((not is_done) + min(earlier_restores, _MOST_RESTORES)):  # each began a take
        rewind(work, opened, seen)
    mark_as_drawn(work, seen)


def _waiting() -> Select[InboxRow]:
    return select(InboxRow).filter_by(state="new").order_by(InboxRow.arrived_at, InboxRow.id)


def _answer(work: Work, gap: Gap) -> dict[str, Json]:
    """Let the leavers go, and write to the other writers. Returns what the hosts are told."""
    left = gap.leavers.honor(work)
    gone = {p for p, outcome in gap.leavers.proved.items() if outcome == "forgotten"}
    writers = {p: c for p, c in gap.writers.items() if p not in {*gone, *gap.leavers.unproved}}
    for person, commands in writers.items():
        facts = {"kind": "restored", "fields": {"commands": sorted(commands)}}
        post(work, person.address, "personal", facts, token=person_token(work, person.address))
    return left | {
        "orders": gap.orders[-_MOST_ORDERS_LISTED:],
        "more_orders": max(len(gap.orders) - _MOST_ORDERS_LISTED, 0),
        "writers": len(writers),
        "strangers": gap.strangers,
    }


def _close_the_gap(work: Work, bank_from: int) -> None:
    """The gap was no outage, and its digests have been posted."""
    server_contact.note_contact(work, "imap", work.now)
    if digest := work.recall("digest"):
        work.remember("digest", **digest | {"period": work.now.isoformat()})
    last = work.db.scalar(select(func.max(InboxRow.id))) or 0
    until = work.now.replace(microsecond=0).isoformat()  # as exact as a time of arrival is
    work.remember("restore", stage="done", until=until, read_through=last, bank_from=bank_from)


def _late_mail(work: Work, memo: dict[str, Json]) -> list[InboxRow]:
    """The gap's mail that turns up in another folder. The server's clock alone cannot show that."""
    until = datetime.fromisoformat(memo["until"])
    early = _waiting().where(InboxRow.id > memo["read_through"], InboxRow.arrived_at < until)
    found = ((row, token_of(work, Incoming(row.raw))) for row in work.db.scalars(early).all())
    return [row for row, token in found if token and token.issued_at < until]
