"""Newcomers' seats. A first answer takes one, and it enters the game when its step is played."""

from collections.abc import Collection

from sqlalchemy import func, select, update

from bot.mail.outbox import post, token_for
from bot.referee.episodes import open_turn
from bot.referee.open_posts import on_stage
from bot.referee.people import people_behind
from bot.referee.seat_names import note_namesakes
from bot.store.models import Episode, Person, SeatRow, StepRow, Turn
from bot.store.work import Work


def give_seat(work: Work, step: StepRow, person: Person) -> SeatRow:
    """Their old seat, if they had left it."""
    of_the_episode = {"episode_id": step.episode_id}
    seat = work.db.scalar(select(SeatRow).filter_by(person_id=person.id, **of_the_episode))
    if seat is None:
        last = work.db.scalar(select(func.max(SeatRow.seat)).filter_by(**of_the_episode))
        seat = SeatRow(seat=(last or 0) + 1, person=person, admitted=False, **of_the_episode)
    seat.state, seat.told_through = "playing", step.after_event
    if not open_turn(work, step.episode, work.add(seat)):
        work.add(Turn(step_id=step.id, seat=seat.seat, person_id=person.id, asks=step.anyone))
    return seat


def unseat(work: Work, episode: Episode, seat: SeatRow) -> None:
    """A newcomer leaves, with their answers. They may enter again while the step is open."""
    seat.state = "withdrawn"
    if turn := open_turn(work, episode, seat):
        turn.moves, turn.proposals, turn.complete = {}, None, False


def left_out(work: Work, episode: Episode) -> set[int]:
    """The seats of newcomers who have left, whose moves are not played."""
    gone = select(SeatRow.seat).filter_by(episode_id=episode.id, admitted=False, state="withdrawn")
    return set(work.db.scalars(gone)) if episode.crowd else set()


def unseat_those_on_stage(work: Work, episode: Episode) -> None:
    """Someone may have taken over a seat in the main episode since they answered."""
    stage = (work.db.get_one(Person, id_) for id_ in on_stage(work, episode))
    ids = {each.id for person in stage for each in people_behind(work, person.address)}
    newcomers = select(SeatRow).filter_by(episode_id=episode.id, admitted=False, state="playing")
    for seat in work.db.scalars(newcomers.where(SeatRow.person_id.in_(ids))).all():
        unseat(work, episode, seat)
        token = token_for(work, "entrant", seat.person.address, episode)
        post(work, seat.person.address, "newcomer", {"occasion": "now_on_stage"}, token=token)


def match_the_game(work: Work, episode: Episode, in_game: Collection[int]) -> None:
    """Admits the newcomers whom the game has taken in. Anyone else has no part any more."""
    if not episode.crowd:
        return
    every = work.db.scalars(select(SeatRow.seat).filter_by(episode_id=episode.id))
    seats = update(SeatRow).filter_by(episode_id=episode.id)
    outside = seats.where(SeatRow.seat.in_([seat for seat in every if seat not in in_game]))
    work.db.execute(outside.values(admitted=False, state="withdrawn"))
    work.db.execute(seats.filter_by(admitted=False, state="playing").values(admitted=True))
    work.db.expire(episode, ["seats"])
    note_namesakes(episode)
