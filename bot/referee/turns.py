"""Taking a player's reply, closing a step that has waited long enough, and asking one again."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import exists, select

from bot.mail.outbox import tell_hosts, token_for
from bot.reading.result import Reading
from bot.referee import admission, steps, timers
from bot.referee.deferred_mail import write_to_each
from bot.referee.episodes import awaited, seat_at, silent, turn_of, unfinished
from bot.referee.holding import Holding
from bot.referee.journal import Journal
from bot.referee.open_posts import call_for_answers
from bot.referee.player_mail import Occasion, Receipt, send_receipt, write_to
from bot.referee.proposals import apply_reading
from bot.referee.receipts import is_unwanted
from bot.referee.reply import Handled, Reply
from bot.referee.rulings import judge_ahead
from bot.referee.turn_moves import holding_of, save_holding
from bot.store.models import Alias, InboxRow, Person, SeatRow, StepRow, Timer, Token
from bot.store.work import Work, session_of
from rules.engine.codec import load_asks
from rules.engine.script import Step


def take_move(work: Work, reply: Reply, reading: Reading, token: Token, seat: SeatRow) -> Handled:
    assert token.episode, "it is the seat's"
    episode, step, turn = token.episode, token.step, turn_of(token.step, seat)
    may_move = token.role == "player" or bool(step and step.anyone)
    is_in_play = may_move and seat.state != "withdrawn"
    if not (is_in_play and step and turn and step.state == "open"):
        was_asked = seat.state == "withdrawn" or turn is not None
        occasion: Occasion = "too_late" if was_asked else "not_asked"
        write_to(work, episode, seat, occasion, answering=reply.mail.message_id)
        return Handled.ANSWERED
    holding = holding_of(turn)
    is_usual = token.role == "player" and token.correspondent_id is None
    receipts = token if is_usual else token_for(work, "player", seat.person.address, episode, step)
    applied = apply_reading(work, reply, reading, holding, receipts)
    save_holding(turn, holding)
    problems = applied.problems
    receipt = Receipt(seat, turn, reply.mail.message_id, problems, applied.upshot)
    if step.has_one_deadline:
        judge_ahead(work, episode, holding)
    if not (seat.admitted or holding.shown):  # they said no to all that we proposed
        admission.unseat(work, episode, seat)
    if step.has_one_deadline and not holding.sure:
        timers.make_up_for_late_answer(work, timers.shared_timer(episode), reply.row.arrived_at)
    elif problems or not turn.complete:
        timer = timers.find_timer(episode, "reply", seat.seat)
        timers.make_up_for_late_answer(work, timer, reply.row.arrived_at)
    closing = schedule_close(work, step, grace=bool(problems or turn.proposals))
    if closing:
        timers.settle_by_the_deadline(work, closing, reply.row.arrived_at)
    if closing and _may_close_now(work, reply, step, closing):
        with steps.guarded(work, episode):
            steps.close(work, step, receipt)
    is_quiet = applied.handled is Handled.PLAYED and is_unwanted(receipt)
    if (not receipt.sent or step.state == "open") and not is_quiet:
        send_receipt(work, receipt, receipts)
    return applied.handled


def schedule_close(work: Work, step: StepRow, grace: bool) -> Timer | None:
    """Once nobody is awaited, a step of several players still waits `settle` for corrections.

    So does a lone player's, with `grace`: part of their reply was refused, or is only proposed.
    """
    episode = step.episode
    closing = timers.find_timer(episode, "settle")
    if is_waiting(step):
        if closing:
            timers.drop(work, closing)
        return None
    if not closing:
        waits = grace or step.has_one_deadline or len(step.turns) > 1
        settle = timers.times(work, episode).settle if waits else timedelta()
        closing = timers.set_timer(work, episode, "settle", settle)
        timers.start(work, closing)
    return closing


def _may_close_now(work: Work, reply: Reply, step: StepRow, closing: Timer) -> bool:
    """Not while a correction from one of its players may be waiting in the inbox."""
    if closing.allowed or step.episode.paused_at or step.has_one_deadline:
        return False
    people = select(SeatRow.person_id).filter_by(episode_id=step.episode_id)
    first = select(Person.address).where(Person.id.in_(people))
    theirs = first.union_all(select(Alias.address).where(Alias.person_id.in_(people)))
    more = exists().where(
        InboxRow.sender.in_(theirs), InboxRow.state == "new", InboxRow.id != reply.row.id
    )
    return not work.db.scalar(select(more))


def is_waiting(step: StepRow) -> bool:
    """Whether some player, or anyone who may enter, has neither finished nor run out of time."""
    if step.has_one_deadline:
        in_time = timers.shared_timer(step.episode) is not None
        return in_time and bool(step.anyone or session_of(step).scalar(unfinished(step).limit(1)))
    clocks = {timer.seat for timer in timers.timers_of(step.episode, "reply")}
    return any(not turn.complete and turn.seat in clocks for turn in step.turns)


def run_out(work: Work, step: StepRow, timer: Timer) -> None:
    timers.drop(work, timer)
    if is_waiting(step) or timers.find_timer(step.episode, "settle"):
        return
    if not step.has_one_deadline and (unheard := _all_newly_silent(work, step)):
        _ask_again(work, step, unheard)
    else:
        steps.close(work, step)


def _all_newly_silent(work: Work, step: StepRow) -> list[SeatRow]:
    """If everyone asked has fallen silent at once, the fault is more likely ours than theirs."""
    seats = (seat_at(step.episode, turn.seat) for turn in step.turns)
    asked = [seat for seat in seats if seat.state == "playing"]
    first_time = not step.asked_again and not all(seat.misses for seat in asked)
    nothing = len(asked) > 1 and not any(turn.moves or turn.proposals for turn in step.turns)
    return asked if nothing and first_time and work.config.play.second_chance else []


def _ask_again(work: Work, step: StepRow, seats: list[SeatRow]) -> None:
    step.asked_again = True
    for seat in seats:
        timers.set_timer(work, step.episode, "reply", seat=seat.seat)
        write_to(work, step.episode, seat, "extended")
    tell_hosts(work, "all_silent", step.episode, step=step.number)


def remind(work: Work, step: StepRow, timer: Timer) -> None:
    late = [seat for seat in awaited(step) if seat == timer.seat] if timer.seat else silent(step)
    write_to_each(work, step.episode, late, "reminder")


def reopen(work: Work, journal: Journal, old: StepRow, without: Collection[str] = ()) -> StepRow:
    """Asks a step again, keeping moves except on the questions `without`. It sends no mail.

    It is a new step, so that a ruling on the old one cannot be taken for one on this.
    """
    episode, game = old.episode, journal.game
    assert isinstance(game.waiting, Step)
    steps.abandon(work, episode)
    step = steps.open_step(work, episode, game.waiting, game.board)
    earlier = {turn.person_id: turn for turn in old.turns}
    for turn in step.turns:
        holding = Holding(load_asks(turn.asks))
        if before := earlier.get(turn.person_id):
            gone = [ask["name"] for ask in before.asks if ask.get("question_id") in without]
            had = holding_of(before)
            holding.sure = {name: held for name, held in had.sure.items() if name not in gone}
            holding.proposed = {n: held for n, held in had.proposed.items() if n not in gone}
        save_holding(turn, holding)
    schedule_close(work, step, grace=True)
    return step


def ask_afresh(work: Work, step: StepRow, but: int | None = None) -> None:
    """Puts a step that has been reopened to its players, and to anyone else who may answer it."""
    write_to_each(work, step.episode, {t.seat for t in step.turns if t.seat != but}, "news")
    call_for_answers(work, step)
