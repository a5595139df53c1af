"""A reply to a step that anyone may answer: who may enter, and what they are told.

Anyone can forge a reply to the list's post, so its token makes a first set of answers only.
"""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import select

from bot.mail.outbox import post, token_for
from bot.reading.result import Problem, Reading
from bot.referee import admission, seen_questions, sitting_out, timers
from bot.referee.episodes import TAKEN, latest_step, open_turn, turn_of
from bot.referee.open_posts import call_facts, on_stage
from bot.referee.people import ensure_person, people_behind
from bot.referee.player_mail import write_to
from bot.referee.reply import Handled, Reply
from bot.referee.turns import take_move
from bot.shows import SHOWS
from bot.store.models import Episode, SeatRow, StepRow, Token
from bot.store.work import Work


def take_answers(
    work: Work, reply: Reply, reading: Reading, token: Token, seat: SeatRow | None
) -> Handled:
    """For any reply that is about a crowd's episode, and may hold a move."""
    assert token.episode
    episode, step, answering = token.episode, token.step, reply.mail.message_id
    is_open = step is not None and step.takes_newcomers
    if seat and step and is_open and (bar := _why_no_change(work, token, step, seat)):
        write_to(work, episode, seat, bar, answering=answering)
        return Handled.ANSWERED
    if seat is None and step and is_open:
        seat = _enter(work, reply, reading, token, step)
    elif seat is None:
        answer_newcomer(work, reply, episode, "too_late" if step else "not_asked")
    if seat is None:
        return Handled.ANSWERED
    return take_move(work, reply, reading, token, seat)


def _why_no_change(
    work: Work, token: Token, step: StepRow, seat: SeatRow
) -> Literal["already_answered", "seen_answer"] | None:
    turn = turn_of(step, seat)
    is_first = turn and turn.asks == step.anyone and not (turn.moves or turn.proposals)
    if token.role == "public" and turn and not is_first:
        return "already_answered"
    return "seen_answer" if _has_seen(work, step, seat.person.address) else None


def _enter(
    work: Work, reply: Reply, reading: Reading, token: Token, step: StepRow
) -> SeatRow | None:
    """None if they are refused, or made no move, and have been told so."""
    episode, other = step.episode, _seat_at_another_address(work, step.episode, reply.sender)
    bar = why_barred(work, step, reply.sender)
    if other and (token.role == "public" or other.admitted):
        bar = bar or ("playing_elsewhere" if other.admitted else "entered_elsewhere")
    if bar or not reading.moves:
        if not bar:
            timers.make_up_for_late_answer(work, timers.shared_timer(episode), reply.row.arrived_at)
        answer_newcomer(work, reply, episode, bar or "unread", () if bar else reading.problems)
        return None
    proved = reply.proof != "none"
    person = reply.person or ensure_person(work, reply.sender, reply.mail.sender_name, proved)
    seat = admission.give_seat(work, step, person)
    if other:
        _move_answers(work, episode, other, seat)
    return seat


def _move_answers(work: Work, episode: Episode, old: SeatRow, new: SeatRow) -> None:
    """One person has one set, so those from this address are laid over the earlier ones."""
    before, turn = open_turn(work, episode, old), open_turn(work, episode, new)
    if before and turn:
        turn.moves, turn.proposals = before.moves, before.proposals
    admission.unseat(work, episode, old)


def _seat_at_another_address(work: Work, episode: Episode, address: str) -> SeatRow | None:
    others = [person.id for person in people_behind(work, address) if person.address != address]
    seats = select(SeatRow).where(SeatRow.episode_id == episode.id, TAKEN)
    return work.db.scalar(seats.where(SeatRow.person_id.in_(others)).limit(1)) if others else None


def why_barred(work: Work, step: StepRow, address: str) -> str | None:
    episode = step.episode
    stage = on_stage(work, episode)
    if stage and not stage.isdisjoint(person.id for person in people_behind(work, address)):
        return "on_stage"
    if _has_seen(work, step, address):
        return "seen_answer"
    is_a_league = not episode.exhibition and episode.show in SHOWS and SHOWS[episode.show].league
    return "must_wait" if is_a_league and sitting_out.left(work, episode.show, address) else None


def _has_seen(work: Work, step: StepRow, address: str) -> bool:
    asked = (ask.get("question_id") for ask in step.anyone or ())
    return not seen_questions.by_address(work, address).isdisjoint(asked)


def answer_newcomer(
    work: Work, reply: Reply, episode: Episode, occasion: str, problems: Sequence[Problem] = ()
) -> None:
    """To someone with no seat. It has what is open to them, and a token of their own for that."""
    address, step = reply.sender, latest_step(work, episode)
    facts: dict[str, object] = {"occasion": occasion, "problems": problems}
    token = None
    if step and step.takes_newcomers:
        if bar := why_barred(work, step, address):
            facts["occasion"] = bar
        elif occasion != "playing_elsewhere":
            facts |= call_facts(step)
            facts["deadline"] = timers.stated(work, timers.shared_timer(episode))
            token = token_for(work, "player", address, episode, step)
    token = token or token_for(work, "entrant", address, episode)
    post(work, address, "newcomer", facts, token=token, answering=reply.mail.message_id)


def open_to_anyone(work: Work) -> Sequence[StepRow]:
    """The steps that take newcomers now."""
    current = select(StepRow).join(Episode).where(Episode.phase == "playing", Episode.crowd)
    steps = work.db.scalars(current.where(StepRow.state == "open").order_by(StepRow.id))
    return [step for step in steps if step.takes_newcomers]
