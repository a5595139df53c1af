"""The host's commands over episodes."""

import re
from datetime import timedelta
from functools import partial

from sqlalchemy import exists, select

from bot.commands.arguments import take_length, the_episode
from bot.commands.command import Confirmed, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.commands.recusal import is_oneself, keep_out
from bot.referee import dockets, lifecycle, new_takes, qualifying, steps, timers
from bot.referee.deferred_mail import write_to_each
from bot.referee.episodes import awaited, latest_step, players_of, silent
from bot.referee.journal import Journal
from bot.referee.open_posts import call_for_answers
from bot.referee.player_mail import Occasion, write_to
from bot.referee.playing_hosts import impartial
from bot.store import single_runs
from bot.store.models import RENDER_FAILED, Episode, InboxRow, SeatRow, StepRow, Timer
from bot.store.work import Work
from rules.engine.codec import Json


@host_command("extend", "episodes", Who.ANY_HOST, in_a_reply="[by] <length_of_time>")
def extend(work: Work, order: Order) -> Json:
    words, by = take_length(order.words)
    if not by:
        raise Declined("how_long")
    episode = the_episode(work, order, words)
    extend_it = _extend_entries if episode.phase == "qualifying" else _extend_step
    due = [timer.due_at for timer in extend_it(work, episode, by) if timer.due_at]
    seconds = int(by.total_seconds())
    return answer("extended", episode, seconds=seconds, due=max(due, default=None))


def _extend_entries(work: Work, episode: Episode, by: timedelta) -> list[Timer]:
    if timer := timers.find_timer(episode, "qualifying"):
        timers.extend(work, timer, by)
    else:
        timer = timers.set_timer(work, episode, "qualifying", by)
    qualifying.call_for_entries(work, episode, timer, again=True)
    return [timer]


def _extend_step(work: Work, episode: Episode, by: timedelta) -> list[Timer]:
    """A player whose time had run out gets the extra time too."""
    if step := _shared_step(work, episode):
        return [_extend_shared(work, step, by)]
    extended = timers.timers_of(episode, "reply", "ruling", "protest")
    for timer in extended:
        timers.extend(work, timer, by)
    for seat in awaited_seats(work, episode):
        if not timers.find_timer(episode, "reply", seat.seat):
            extended.append(timers.set_timer(work, episode, "reply", by, seat.seat))
        for closing in timers.timers_of(episode, "settle"):
            timers.drop(work, closing)
        write_to(work, episode, seat, "extended")
    if not extended:
        raise Declined("no_deadline", episode)
    return extended


def _shared_step(work: Work, episode: Episode) -> StepRow | None:
    step = latest_step(work, episode)
    return step if step and step.state == "open" and step.has_one_deadline else None


def _extend_shared(work: Work, step: StepRow, by: timedelta) -> Timer:
    """Nobody is told who has answered already, or whose copy of the post has yet to go."""
    if not (timer := timers.shared_timer(step.episode)):  # it was about to close
        timers.clear_timers(work, step.episode)
        timers.start(work, timer := timers.set_timer(work, step.episode, "reply", timedelta()))
    timers.extend(work, timer, by)
    if timer.due_at:
        call_for_answers(work, step, again=True)
        write_to_each(work, step.episode, silent(step), "extended")
    return timer


def awaited_seats(work: Work, episode: Episode) -> list[SeatRow]:
    step = latest_step(work, episode)
    numbers = set(awaited(step) if step and step.state == "open" else ())
    return [seat for seat in players_of(episode) if seat.seat in numbers]


@host_command("close", "episodes", Who.HOST_IF_CHECKED, confirmed=Confirmed.ALWAYS)
def close(work: Work, order: Order) -> Json:
    """Brings forward whatever the episode is waiting for."""
    words = re.sub(r"(?i)\b(step|entries|qualifying|this)\b", " ", order.words)
    episode = the_episode(work, order, words)
    step = latest_step(work, episode)
    if episode.paused_at:
        raise Declined("resume_first", episode)
    if episode.phase == "qualifying":
        short = qualifying.entrants_short(work, episode)
        if short and qualifying.casting(episode).waits_for_players:
            raise Declined("too_few", episode, short=short)
        order.confirm("close", episode, waiting_for=[])
        closing = partial(qualifying.close_entries, work, episode)
    elif episode.phase == "over":
        if impartial(work, episode):  # who may yet hear a rival's protest
            keep_out(work, order, episode)
        order.confirm("close", episode, waiting_for=[])
        closing = partial(lifecycle.finalize, work, episode)
    elif shared := _shared_step(work, episode):
        keep_out(work, order, episode)
        order.confirm("close_to_all", episode, step=shared.number)
        if _replies_wait(work):
            _close_after_them(work, episode)
            return answer("closing", episode)
        closing = partial(steps.close, work, shared)
    elif step and step.state == "held" and (left := dockets.left_to_rule(step)):
        keep_out(work, order, episode)
        order.confirm("let_stand", episode, step=step.number, left=left)
        closing = partial(steps.release, work, step, {})
    elif step and step.state == "open":
        if not all(is_oneself(work, order, seat.person) for seat in awaited_seats(work, episode)):
            keep_out(work, order, episode)
        if late := [turn.seat for turn in step.turns if not turn.complete]:
            proposing = [turn.seat for turn in step.turns if turn.proposals]
            order.confirm("close", episode, step=step.number, waiting_for=late, proposing=proposing)
        closing = partial(steps.close, work, step)
    else:
        keep_out(work, order, episode)
        raise Declined("rule_first", episode)
    phase = episode.phase
    with steps.guarded(work, episode):
        closing()
    return answer("could_not_go_on" if episode.paused_at else "closed", episode, phase=phase)


def _replies_wait(work: Work) -> bool:
    """A crowd's mail is handled after a host's, though it may have come first."""
    waiting = exists().where(InboxRow.state == "new", InboxRow.stranger)
    return bool(work.db.scalar(select(waiting)))


def _close_after_them(work: Work, episode: Episode) -> None:
    """A timer falls only once the inbox has been drained."""
    timers.clear_timers(work, episode)
    timers.start(work, timers.set_timer(work, episode, "settle", timedelta()))


@host_command("cancel", "episodes", Who.ANY_HOST, confirmed=Confirmed.ALWAYS)
def cancel(work: Work, order: Order) -> Json:
    episode = the_episode(work, order, order.words)
    order.confirm("cancel", episode)
    lifecycle.cancel(work, episode)
    return answer("cancelled", episode)


@host_command("pause", "episodes", Who.ANY_HOST, in_a_reply="")
def pause(work: Work, order: Order) -> Json:
    episode = the_episode(work, order, order.words)
    if episode.paused_at:
        raise Declined("already_paused", episode)
    # The clocks have run on since a mail that waited for a single run, perhaps to their end.
    timers.pause(work, episode, "host", order.arrived_at if single_runs.are_in_use(work) else None)
    _tell_those_asked(work, episode, "paused")
    return answer("paused", episode)


@host_command("resume", "episodes", Who.ANY_HOST, "unpause", in_a_reply="")
def resume(work: Work, order: Order) -> Json:
    episode = the_episode(work, order, order.words)
    if not episode.paused_at:
        raise Declined("not_paused", episode)
    lost_mail = episode.paused_for in ("undelivered", RENDER_FAILED)
    timers.unpause(work, episode)
    step = latest_step(work, episode)
    if new_takes.is_take_pending(work, episode):
        new_takes.begin_late(work, episode)
    elif episode.phase == "playing" and (step is None or step.state in ("closed", "void")):
        with steps.guarded(work, episode):
            steps.advance(work, episode, Journal(work, episode))
    elif lost_mail and (timer := timers.find_timer(episode, "qualifying")):
        qualifying.call_for_entries(work, episode, timer)
    elif lost_mail and step and step.takes_newcomers:
        call_for_answers(work, step)
    else:
        _tell_those_asked(work, episode, "resumed")
    return answer("could_not_go_on" if episode.paused_at else "resumed", episode)


def _tell_those_asked(work: Work, episode: Episode, occasion: Occasion) -> None:
    """A crowd is not told: it may still answer, and loses no time."""
    step = latest_step(work, episode)
    if step and step.state == "open" and not step.has_one_deadline:
        write_to_each(work, episode, [turn.seat for turn in step.turns], occasion)
