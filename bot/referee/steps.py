"""Moves an episode on: closes a step, runs the script to its next ask, and tells the players."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import func, select

from bot.mail.outbox import tell_hosts
from bot.questions import bank, counts
from bot.questions.bank import drawn_by
from bot.referee import (
    admission,
    host_news,
    notes,
    open_posts,
    playing_hosts,
    receipts,
    seen_questions,
    timers,
)
from bot.referee.bulk import collector_paused
from bot.referee.deferred_mail import is_many, write_to_each
from bot.referee.dockets import apply_rulings, hold_for_host
from bot.referee.episodes import is_open_to_all, latest_step, players_of, seat_at, seat_numbers
from bot.referee.home_contestants import name_contestants
from bot.referee.journal import Journal
from bot.referee.planning import drawing
from bot.referee.player_mail import Receipt
from bot.referee.rulings import keep_answers, propose
from bot.referee.turn_moves import end_proposals
from bot.referee.waiting_entries import drop_waiting_entries
from bot.store.database import report_unless_outage
from bot.store.models import Episode, EventRow, PausedFor, StepRow, Turn
from bot.store.work import Work
from rules.engine.codec import Json, dump, dump_asks
from rules.engine.events import Event
from rules.engine.log import Closed, Diverged, Drawn
from rules.engine.questions import Need, Question
from rules.engine.script import Step

_MISSES_TOLD = 2


@contextmanager
def guarded(work: Work, episode: Episode) -> Iterator[None]:
    """Rolls back a fault inside the block, and pauses only this episode."""
    try:
        with work.db.begin_nested():
            yield
    except Exception as error:
        cause = report_unless_outage(error, f"episode {episode.id}")
        reason: PausedFor = "diverged" if isinstance(error, Diverged) else "fault"
        timers.pause(work, episode, reason)
        tell_hosts(work, reason, episode, cause=cause)


@collector_paused()
def close(work: Work, step: StepRow, receipt: Receipt | None = None) -> None:
    """Take no more moves. Play them, or hold them for the host's ruling."""
    journal = Journal(work, step.episode)
    timers.clear_timers(work, step.episode)
    if step.anyone:
        drop_waiting_entries(work, step.episode)
        admission.unseat_those_on_stage(work, step.episode)
    closed, to_review = propose(work, journal, step)
    if to_review:
        hold_for_host(work, step, closed, to_review)
    else:
        _play(work, journal, step, closed, receipt)


@collector_paused()
def release(work: Work, step: StepRow, rulings: Mapping[int, bool]) -> None:
    """Play a held step."""
    journal = Journal(work, step.episode)
    timers.clear_timers(work, step.episode)
    closed, gone = apply_rulings(step, rulings), admission.left_out(work, step.episode)
    moves = tuple(played for played in closed.moves if played.seat not in gone)
    _play(work, journal, step, replace(closed, moves=moves), None)


def abandon(work: Work, episode: Episode) -> None:
    """Stops waiting: drops every deadline, and voids any step that is open or held."""
    timers.clear_timers(work, episode)
    if (step := latest_step(work, episode)) and step.is_current:
        step.make_void()


def _play(
    work: Work, journal: Journal, step: StepRow, closed: Closed, receipt: Receipt | None
) -> None:
    step.state, step.proposed = "closed", None
    journal.append(closed)
    if step.anyone:
        admission.match_the_game(work, step.episode, journal.game.table.careers)
        playing_hosts.declare(work, step.episode)
    keep_answers(work, journal, step, closed)
    own_news = {turn.person_id: end_proposals(turn) for turn in step.turns if turn.proposals}
    own_news = receipts.owed_at_the_close(step, receipt) | own_news
    if not step.has_one_deadline:
        _count_misses(work, step)
    asked = {turn.seat for turn in step.turns if turn.seat in journal.game.table.careers}
    concerned = asked | journal.game.moved_ahead
    advance(work, step.episode, journal, concerned, receipt, own_news=own_news)


def _count_misses(work: Work, step: StepRow) -> None:
    """Counts each seat's silent steps in a row. Part of a move is not a miss."""
    for turn in step.turns:
        seat = seat_at(step.episode, turn.seat)
        if seat.state == "playing":
            seat.misses = 0 if turn.moves else seat.misses + 1
            if seat.misses == _MISSES_TOLD:
                tell_hosts(work, "keeps_missing", step.episode, seat=seat.seat, misses=seat.misses)


def advance(
    work: Work,
    episode: Episode,
    journal: Journal,
    concerned: Collection[int] = (),
    receipt: Receipt | None = None,
    news_after: int | None = None,
    own_news: Mapping[int, Json] | None = None,
    outcome_was: Json = None,
) -> None:
    """Run to the next step or the end. Write to the seats asked, and those `concerned`.

    They hear in full of what happens now, or if it is given, after the event `news_after`.
    `own_news` is by person. A crowd that has had `outcome_was` hears only what has changed.
    """
    old_news = last_event(work, episode) if news_after is None else news_after
    notes.publish(work, episode)
    game, readers = journal.game, set(concerned)
    try:
        while isinstance(game.waiting, Need):
            journal.append(Drawn(draw_questions(work, episode, game.waiting)))
    except bank.OutOfQuestions as kind:
        pause_for_questions(work, episode, str(kind))
    journal.store_events()
    if isinstance(game.waiting, Step):
        open_posts.call_for_answers(work, open_step(work, episode, game.waiting, game.board))
        readers |= game.waiting.asks.keys()
    elif game.outcome:
        readers = _end(work, episode, dump(game.outcome), readers, outcome_was)
    write_to_each(
        work, episode, readers, "news", in_full_after=old_news, receipt=receipt, own_news=own_news
    )


def pause_for_questions(work: Work, episode: Episode, kind: str) -> None:
    timers.pause(work, episode, "bank")
    tell_hosts(work, "bank_empty", episode, wanted=kind)


def last_event(work: Work, episode: Episode) -> int:
    return work.db.scalar(select(func.max(EventRow.id)).filter_by(episode_id=episode.id)) or 0


def draw_questions(work: Work, episode: Episode, need: Need) -> tuple[Question, ...]:
    had = drawn_by(work, episode)
    drawing.release_passed(work, episode)
    barred = seen_questions.by_players(work, episode)
    if count := drawing.release_seen(work, episode, barred):
        tell_hosts(work, "plan_seen", episode, count=count)
    questions, reused = drawing.draw(work, episode, need, had, barred)
    if counts.pack_takes_over(work, need.kind, had, questions):
        tell_hosts(work, "pack_fills_in", episode, wanted=need.kind)
    if reused and not episode.warned_of_reuse:
        episode.warned_of_reuse = True
        tell_hosts(work, "bank_low", episode, wanted=need.kind)
    return questions


def open_step(work: Work, episode: Episode, step: Step, board: list[Event]) -> StepRow:
    last = latest_step(work, episode)
    episode.crowd |= bool(step.anyone)
    has_one_deadline = step.anyone or is_many(episode, step.asks)
    seats = {seat.seat: seat for seat in players_of(episode)}
    asks = {number: dump_asks(named) for number, named in step.asks.items()}
    if step.anyone:  # newcomers keep their seats if their step is asked again
        newcomers = (number for number, seat in seats.items() if not seat.admitted)
        asks |= dict.fromkeys(newcomers, dump_asks(step.anyone))
    row = StepRow(
        episode_id=episode.id,
        number=last.number + 1 if last else 1,
        state="open",
        board=[event.as_json() for event in board],
        anyone=dump_asks(step.anyone) if has_one_deadline else None,
        tokens=[],
        turns=[Turn(seat=n, person_id=seats[n].person_id, asks=asks[n]) for n in sorted(asks)],
    )
    work.add(row)
    played = [turn.seat for turn in row.turns if seats[turn.seat].state == "playing"]
    if not (played or step.anyone):
        timers.start(work, timers.set_timer(work, episode, "settle", timedelta()))
    elif has_one_deadline:
        timers.set_timer(work, episode, "reply")
    else:
        for seat in played:
            timers.set_timer(work, episode, "reply", seat=seat)
    return row


def _end(work: Work, episode: Episode, outcome: Json, concerned: set[int], was: Json) -> set[int]:
    """Returns the seats that are to hear of it."""
    episode.phase, episode.outcome = "over", outcome
    name_contestants(work, episode)
    readers = concerned | (_gained_or_lost(was, outcome) if was else set(seat_numbers(episode)))
    is_news = not was or open_posts.top_of(was) != open_posts.top_of(outcome)
    is_to_post = is_news and is_open_to_all(episode)
    if is_to_post and (result := open_posts.post_result(work, episode, readers)):
        host_news.tell_result(work, episode, result.facts)
    protest = timers.set_timer(work, episode, "protest")
    if not is_many(episode, readers):  # or else it starts when their mail has gone
        timers.start(work, protest)
    return readers


def _gained_or_lost(was: Json, outcome: Json) -> set[int]:
    amounts = set(was["winnings"].items()) ^ set(outcome["winnings"].items())
    return {int(seat) for seat, _ in amounts} | (set(was["winners"]) ^ set(outcome["winners"]))
