"""Which hosts have a part in which episodes, and telling the players so."""

from dataclasses import dataclass

from sqlalchemy import select

from bot.audience.members import readers
from bot.mail.outbox import desk_token, post
from bot.referee import league
from bot.referee.episodes import seat_of, under_way
from bot.referee.journal import announce
from bot.referee.people import people_behind
from bot.store.models import Entrant, Episode, EventRow, Person
from bot.store.work import Work
from rules.engine.events import Event, Seat


@dataclass(frozen=True)
class HostPlays(Event):
    headline = True
    seat: Seat | None
    """None for an alternate."""


def has_a_part(work: Work, episode: Episode, person: Person) -> bool:
    """As a player, an entrant, an alternate, or the champion whose seat is waiting."""
    if seat := seat_of(episode, person.address):
        return seat.state != "withdrawn"
    entrant = work.db.get(Entrant, (episode.id, person.id))
    if episode.phase == "qualifying":
        return entrant is not None or league.defender(work, episode) is person
    return bool(entrant and entrant.alternate)


def parts_of(work: Work, *people: Person) -> list[Episode]:
    """The episodes under way in which any of them has a part."""
    episodes = under_way(work) if people else []
    return [e for e in episodes if any(has_a_part(work, e, person) for person in people)]


def played_by(work: Work, host: str | None) -> list[Episode]:
    """The episodes under way in which a host has a part. The shell is nobody, and has none."""
    return parts_of(work, *people_behind(work, host)) if host else []


def playing(work: Work, *episodes: Episode) -> list[str]:
    """The hosts who have a part in any of them."""
    return [
        host
        for host in work.config.bot.hosts
        if any(has_a_part(work, e, p) for e in episodes for p in people_behind(work, host))
    ]


def impartial(work: Work, episode: Episode) -> list[str]:
    """The hosts who may rule on it."""
    players = playing(work, episode)
    return [host for host in work.config.bot.hosts if host not in players]


def gets_posts(work: Work, host: str) -> bool:
    """Any host may be on an outside list, for all we know."""
    theirs = Person.id.in_([person.id for person in people_behind(work, host)])
    return bool(work.config.bot.list_address or work.db.scalar(readers(work, "call").where(theirs)))


def declare(work: Work, episode: Episode) -> None:
    """Announce each host with a part: once, and again for a newcomer when a seat changes hands."""
    for host in playing(work, episode):
        theirs = (seat_of(episode, person.address) for person in people_behind(work, host))
        held = [seat for seat in theirs if seat and seat.state != "withdrawn"]
        if not all(seat.admitted for seat in held):  # it is told when their answers are
            continue
        seats: list[Seat | None] = [*sorted(seat.seat for seat in held)]
        said = select(EventRow).filter_by(episode_id=episode.id, reader=None, kind=HostPlays.kind)
        events = work.db.scalars(said).all()
        known = [event.fields["seat"] for event in events if not event.holders]
        for seat in (seat for seat in seats or [None] if seat not in known):
            announce(work, episode, HostPlays(seat))
            if seat is None and not events:  # an alternate gets none of the players' mail
                facts = {"kind": "host_is_alternate", "fields": {}}
                post(work, host, "notice", facts, token=desk_token(work, host, episode))
