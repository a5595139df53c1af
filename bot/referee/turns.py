"""Taking a player's reply, closing a step that has waited long enough, and asking one again."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import exists, select

from bot.mail.outbox import tell_hosts, token_for
from bot.reading.result import Reading
from bot.referee import steps, timers
from bot.referee.episodes import turn_of
from bot.referee.holding import Holding
from bot.referee.journal import Journal
from bot.referee.player_mail import Occasion, Receipt, send_receipt, write_to
from bot.referee.proposals import apply_reading
from bot.referee.receipts import is_unwanted
from bot.referee.reply import Handled, Reply
from bot.referee.turn_moves import holding_of, save_holding
from bot.store.models import Alias, InboxRow, Person, SeatRow, StepRow, Timer, Token
from bot.store.work import Work
from rules.engine.codec import load_asks
from rules.engine.script import Step


def take_move(work: Work, reply: Reply, reading: Reading, token: Token, seat: SeatRow) -> Handled:
    assert token.episode, "it is the seat's"
    episode, step, turn = token.episode, token.step, turn_of(token.step, seat)
    is_in_play = token.role == "player" and seat.state != "withdrawn"
    if not (is_in_play and step and turn and step.state == "open"):
        occasion: Occasion = "not_asked" if is_in_play and turn is None else "too_late"
        write_to(work, episode, seat, occasion, answering=reply.mail.message_id)
        return Handled.ANSWERED
    holding = holding_of(turn)
    receipts = token_for(work, "player", seat.person.address, episode, step)
    applied = apply_reading(work, reply, reading, holding, receipts)
    save_holding(turn, holding)
    problems = applied.problems
    receipt = Receipt(seat, turn, reply.mail.message_id, problems, applied.upshot)
    if problems or not turn.complete:
        timer = timers.find_timer(episode, "reply", seat.seat)
        timers.make_up_for_late_answer(work, timer, reply.row.arrived_at)
    closing = schedule_close(work, step, grace=bool(problems or turn.proposals))
    if closing and _may_close_now(work, reply, step, closing):
        with steps.guarded(work, episode):
            steps.close(work, step, receipt)
    is_quiet = applied.handled is Handled.PLAYED and is_unwanted(receipt)
    if (not receipt.sent or step.state == "open") and not is_quiet:
        send_receipt(work, receipt)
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
        settle = timers.times(work, episode).settle if grace or len(step.turns) > 1 else timedelta()
        closing = timers.set_timer(work, episode, "settle", settle)
        timers.start(work, closing)
    return closing


def _may_close_now(work: Work, reply: Reply, step: StepRow, closing: Timer) -> bool:
    """Not while a correction from one of its players may be waiting in the inbox."""
    if closing.allowed or step.episode.paused_at:
        return False
    people = [seat.person_id for seat in step.episode.seats]
    first = select(Person.address).where(Person.id.in_(people))
    theirs = first.union_all(select(Alias.address).where(Alias.person_id.in_(people)))
    more = exists().where(
        InboxRow.sender.in_(theirs), InboxRow.state == "new", InboxRow.id != reply.row.id
    )
    return not work.db.scalar(select(more))


def is_waiting(step: StepRow) -> bool:
    """Whether some player has neither finished nor run out of time."""
    in_time = {timer.seat for timer in timers.timers_of(step.episode, "reply")}
    return any(not turn.complete and turn.seat in in_time for turn in step.turns)


def run_out(work: Work, step: StepRow, timer: Timer) -> None:
    timers.drop(work, timer)
    if is_waiting(step) or timers.find_timer(step.episode, "settle"):
        return
    if silent := _all_newly_silent(work, step):
        _ask_again(work, step, silent)
    else:
        steps.close(work, step)


def _all_newly_silent(work: Work, step: StepRow) -> list[SeatRow]:
    """If everyone asked has fallen silent at once, the fault is more likely ours than theirs."""
    seats = (step.episode.seats[turn.seat - 1] for turn in step.turns)
    asked = [seat for seat in seats if seat.state == "playing"]
    first_time = not step.asked_again and not all(seat.misses for seat in asked)
    silent = len(asked) > 1 and not any(turn.moves or turn.proposals for turn in step.turns)
    return asked if silent and first_time and work.config.play.second_chance else []


def _ask_again(work: Work, step: StepRow, seats: list[SeatRow]) -> None:
    step.asked_again = True
    for seat in seats:
        timers.set_timer(work, step.episode, "reply", seat=seat.seat)
        write_to(work, step.episode, seat, "extended")
    tell_hosts(work, "all_silent", step.episode, step=step.number)


def remind(work: Work, step: StepRow, timer: Timer) -> None:
    for seat in step.episode.seats:
        if seat.seat == timer.seat and (turn := turn_of(step, seat)) and not turn.complete:
            write_to(work, step.episode, seat, "reminder")


def reopen(work: Work, journal: Journal, old: StepRow, without: Collection[str] = ()) -> StepRow:
    """Asks a step again, keeping moves except on the questions `without`. It sends no mail.

    It is a new step, so that a ruling on the old one cannot be taken for one on this.
    """
    episode, game = old.episode, journal.game
    assert isinstance(game.waiting, Step)
    steps.abandon(work, episode)
    step = steps.open_step(work, episode, game.waiting, game.board)
    for turn in step.turns:
        holding = Holding(load_asks(turn.asks))
        if before := next((t for t in old.turns if t.person_id == turn.person_id), None):
            gone = [ask["name"] for ask in before.asks if ask.get("question_id") in without]
            had = holding_of(before)
            holding.sure = {name: held for name, held in had.sure.items() if name not in gone}
            holding.proposed = {n: held for n, held in had.proposed.items() if n not in gone}
        save_holding(turn, holding)
    schedule_close(work, step, grace=True)
    return step
