"""Changing who plays a seat: an alternate, or nobody, in which case it plays its defaults."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import select

from bot.mail.outbox import post, token_for
from bot.referee import admission, league, playing_hosts, seen_questions, timers
from bot.referee.episodes import latest_step, open_turn, seat_of
from bot.referee.journal import Journal, announce, keep_name_on_past_events
from bot.referee.player_mail import write_to
from bot.referee.swaps import draws_of, played_ids
from bot.referee.turns import ask_afresh, reopen, schedule_close
from bot.shows import SHOWS
from bot.store.models import Entrant, Episode, Person, SeatRow, SeatState, StepRow
from bot.store.work import Work
from rules.engine.events import Event, Seat
from rules.engine.log import Diverged, Replaced


@dataclass(frozen=True)
class SeatTakenOver(Event):
    headline = True
    seat: Seat


@dataclass(frozen=True)
class StepReopened(Event):
    """The step is asked again, because a seat has a new player."""

    headline = True


def next_alternate(work: Work, episode: Episode) -> Person | None:
    waiting = select(Entrant).where(Entrant.episode_id == episode.id, Entrant.alternate > 0)
    for entrant in work.db.scalars(waiting.order_by(Entrant.alternate)):
        person = entrant.person
        away = person.away_until is not None and person.away_until > work.now
        free = person.may_play and not away and not seat_of(episode, person.address)
        if free and not has_seen_ahead(work, episode, person):
            return person
    return None


def has_seen_ahead(work: Work, episode: Episode, person: Person) -> bool:
    """Whether this is a host who was shown a question that is drawn, and still to be played."""
    known = seen_questions.by_address(work, person.address)
    return bool(known) and not known.isdisjoint(still_to_play(work, episode))


def still_to_play(work: Work, episode: Episode) -> set[str]:
    """The ids of the questions that it has drawn, and not yet finished with."""
    journal = Journal(work, episode)
    drawn = {question.id for draw in draws_of(journal) for question in draw.questions}
    return drawn - played_ids(work, episode, journal)


def is_out(work: Work, episode: Episode, seat: SeatRow) -> bool:
    """Whether the seat is out of the game. False if the episode cannot be replayed."""
    with suppress(Diverged):
        return episode.show in SHOWS and seat.seat in Journal(work, episode).game.table.out
    return False


def tell_replaced(work: Work, episode: Episode, seat: SeatRow) -> None:
    address = seat.person.address
    token = token_for(work, "player", address, episode)
    post(work, address, "word", {"kind": "replaced", "fields": {}}, token=token)


def hand_over(work: Work, episode: Episode, seat: SeatRow, person: Person) -> bool:
    """The newcomer inherits the seat's score, but no streak, and no move not yet played.

    Returns whether a step that was with the host has to be asked again.
    """
    career = replace(league.brought_to(work, episode, person), streak=0)
    journal, step = Journal(work, episode), latest_step(work, episode)
    ask_again = step is not None and _holds_moves_ahead(journal, step, seat)
    journal.append(Replaced(seat.seat, career))
    if entrant := work.db.get(Entrant, (episode.id, person.id)):
        entrant.alternate = None
    keep_name_on_past_events(work, episode, seat)
    seat.person, seat.misses = person, 0
    work.db.flush()
    if turn := open_turn(work, episode, seat):
        turn.person_id, turn.moves, turn.proposals, turn.complete = person.id, {}, None, False
    announce(work, episode, SeatTakenOver(seat.seat))
    if step and ask_again:
        announce(work, episode, StepReopened())
        ask_afresh(work, reopen(work, journal, step), but=seat.seat)
    set_state(work, episode, seat, "playing")
    playing_hosts.declare(work, episode)
    write_to(work, episode, seat, "seated")
    return ask_again


def _holds_moves_ahead(journal: Journal, step: StepRow, seat: SeatRow) -> bool:
    """Whether the step is with the host, and has moves of this seat's for later steps."""
    if step.state != "held":
        return False
    asks = (ask for turn in step.turns if turn.seat == seat.seat for ask in turn.asks)
    waiting = (played.seat for played in journal.game.unplayed_answers)
    return seat.seat in waiting or any(ask.get("ahead") for ask in asks)


def set_state(work: Work, episode: Episode, seat: SeatRow, state: SeatState) -> None:
    """Sets a seat's state. One that plays again gets a new deadline, from its next mail."""
    if not seat.admitted:
        admission.unseat(work, episode, seat)
        return
    seat.state, turn = state, open_turn(work, episode, seat)
    if turn is None:
        return
    if timer := timers.find_timer(episode, "reply", seat.seat):
        timers.drop(work, timer)
    if state == "playing" and not turn.step.has_one_deadline:
        timers.set_timer(work, episode, "reply", seat=seat.seat)
    schedule_close(work, turn.step, grace=True)
