"""Leaving: an episode, all our mail, or our records."""

from sqlalchemy import delete, select

from bot.commands.player.erasure import erase
from bot.joining import own_word
from bot.leagues.forgotten import keep_out_of_sheets
from bot.mail.outbox import tell_hosts
from bot.referee import league, seats, sitting_out
from bot.referee.entries import find_entrant
from bot.referee.episodes import is_open_to_all, seat_of
from bot.referee.playing_hosts import parts_of
from bot.store.models import QUEUED, CareerRow, Entrant, Episode, OutboxRow, Person, SeatRow
from bot.store.work import Work
from rules.engine.codec import Json


def _involved_in(work: Work, person: Person, only: Episode | None) -> list[Episode]:
    return [episode for episode in parts_of(work, person) if only in (None, episode)]


def _titles(work: Work, person: Person, only: Episode | None) -> list[CareerRow]:
    """Leaving an exhibition gives up none."""
    if only and only.exhibition:
        return []
    return league.titles(work, person, only.show if only else None)


def at_stake(work: Work, person: Person, only: Episode | None = None) -> Json:
    """What withdrawing would give up, or None if nothing."""
    episodes = []
    titles = [row.show for row in _titles(work, person, only)]
    for episode in _involved_in(work, person, only):
        seat = seat_of(episode, person.address)
        has_entered = episode.phase == "qualifying" and find_entrant(work, episode, person.address)
        if has_entered or (seat and episode.phase in ("qualifying", "playing")):
            episodes.append({"title": episode.title, "number": episode.number})
        elif seat and episode.outcome and episode.outcome["returning"] == seat.seat:
            titles.append(episode.show)
    return {"episodes": episodes, "titles": titles} if episodes or titles else None


def drop_entries(work: Work, person: Person, only: Episode | None) -> None:
    """And with them any place among the alternates."""
    for episode in _involved_in(work, person, only):
        if not seat_of(episode, person.address):
            work.db.execute(delete(Entrant).filter_by(episode_id=episode.id, person_id=person.id))


def withdraw(work: Work, person: Person, only: Episode | None = None) -> None:
    """Of their entries, seats and titles."""
    for row in _titles(work, person, only):
        league.vacate(work, row)
    drop_entries(work, person, only)
    for episode in _involved_in(work, person, only):
        seat = seat_of(episode, person.address)
        if seat and episode.phase == "playing" and seat.admitted and not is_open_to_all(episode):
            _give_up(work, episode, seat)
        elif seat:
            seats.set_state(work, episode, seat, "withdrawn")


def _give_up(work: Work, episode: Episode, seat: SeatRow) -> None:
    """A seat that is still in the game goes to the next alternate, or else plays its defaults."""
    who = {"seat": seat.seat, "name": seat.person.name}
    out = seats.is_out(work, episode, seat)
    alternate = None if out else seats.next_alternate(work, episode)
    reopened = alternate is not None and seats.hand_over(work, episode, seat, alternate)
    if not alternate:
        seats.set_state(work, episode, seat, "withdrawn")
    kind = "withdrew_when_out" if out else "withdrew"
    tell_hosts(work, kind, episode, **who, replaced=bool(alternate), reopened=reopened)


def unsubscribe(work: Work, person: Person) -> None:
    withdraw(work, person)
    person.subscribed = False
    own_word.leave(work, person)
    if person.address not in work.config.bot.hosts:
        queued = select(OutboxRow).filter_by(recipient=person.address, state=QUEUED)
        for row in work.db.scalars(queued).all():
            work.db.delete(row)


def forget(work: Work, person: Person) -> dict[str, Json]:
    """Returns whether a hash of their address is kept: for a wait, or against an old sheet."""
    unsubscribe(work, person)
    hashed = sitting_out.keep_past_erasure(work, person)
    kept_out = keep_out_of_sheets(work, person)
    own_word.erase_membership(work, person)
    erase(work, person)
    return {"hashed": hashed, "kept_out": kept_out}
