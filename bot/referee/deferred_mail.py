"""Writing to many players at once, without holding up every other episode.

Their mail is listed in one statement, and then written a little at a time as the outbox drains.
"""

from collections.abc import Collection, Mapping
from typing import cast

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import joinedload

from bot.referee import timers
from bot.referee.episodes import FEW, seat_at
from bot.referee.player_mail import Occasion, Receipt, write_to
from bot.store.database import report_unless_outage
from bot.store.models import QUEUED, DeferredMail, Episode, OutboxRow, Post, SeatRow, Timer
from bot.store.work import Work, insert_all
from rules.engine.codec import Json

_AT_A_TIME = 10
_UNTRIED_TURN = (
    (OutboxRow.state == QUEUED) & (OutboxRow.template == "turn") & (OutboxRow.attempts == 0)
)


def is_many(episode: Episode, seats: Collection[int]) -> bool:
    return episode.crowd and len(seats) > FEW


def write_to_each(
    work: Work,
    episode: Episode,
    seats: Collection[int],
    occasion: Occasion,
    *,
    in_full_after: int | None = None,
    receipt: Receipt | None = None,
    own_news: Mapping[int, Json] | None = None,
) -> None:
    """As `write_to` does for one. `own_news` is by person."""
    if is_many(episode, seats):
        _defer(work, episode, set(seats), occasion, in_full_after, own_news or {})
        return
    for seat in (seat_at(episode, number) for number in sorted(seats)):
        own = receipt if receipt and receipt.seat is seat else None
        news = own_news.get(seat.person_id) if own_news else None
        write_to(
            work, episode, seat, occasion, in_full_after=in_full_after, receipt=own, own_news=news
        )


def _defer(
    work: Work,
    episode: Episode,
    seats: set[int],
    occasion: Occasion,
    in_full_after: int | None,
    own_news: Mapping[int, Json],
) -> None:
    """A mail tells how things stand when it is written, so a seat never needs two to wait."""
    of_the_episode = DeferredMail.episode_id == episode.id
    work.db.execute(delete(DeferredMail).where(of_the_episode, DeferredMail.occasion != "news"))
    seats.difference_update(work.db.scalars(select(DeferredMail.seat).where(of_the_episode)))
    holders = select(SeatRow.seat, SeatRow.person_id).filter_by(episode_id=episode.id)
    shared = {"episode_id": episode.id, "occasion": occasion, "in_full_after": in_full_after}
    rows = [
        shared | {"seat": seat, "own_news": own_news.get(person_id)}
        for seat, person_id in work.db.execute(holders.order_by(SeatRow.seat))
        if seat in seats
    ]
    insert_all(work, DeferredMail, rows)


def write_some(work: Work) -> None:
    """Call it before choosing what to send. It leaves some mail queued, if any is to be written."""
    oldest = select(DeferredMail).order_by(DeferredMail.id).limit(_AT_A_TIME)
    oldest = oldest.options(joinedload(DeferredMail.episode))
    while (some := work.db.scalars(oldest).all()) and not _is_queued(work, some[0].episode_id):
        for mail in some:
            _write(work, mail)
            work.db.delete(mail)


def _write(work: Work, mail: DeferredMail) -> None:
    """A fault here would come again at every try, and stop all sending."""
    rest: Json = {"in_full_after": mail.in_full_after, "own_news": mail.own_news}
    try:
        with work.db.begin_nested():
            seat = seat_at(mail.episode, mail.seat)
            write_to(work, mail.episode, seat, cast(Occasion, mail.occasion), **rest)
    except Exception as error:
        report_unless_outage(error, f"the mail to seat {mail.seat} of episode {mail.episode_id}")


def _is_queued(work: Work, episode_id: int) -> bool:
    queued = exists().where(_UNTRIED_TURN, OutboxRow.episode_id == episode_id)
    return bool(work.db.scalar(select(queued)))


def start_deadlines(work: Work) -> None:
    """A deadline that many players share starts when their mail has gone, or else its post."""
    unstarted = select(Timer).where(
        Timer.due_at.is_(None),
        Timer.seat.is_(None),
        Timer.purpose.in_(("reply", "protest")),
        ~exists().where(Post.timer_id == Timer.id),
        ~exists().where(DeferredMail.episode_id == Timer.episode_id),
        ~exists().where(_UNTRIED_TURN, OutboxRow.episode_id == Timer.episode_id),
    )
    for timer in work.db.scalars(unstarted).all():
        timers.start(work, timer)
