"""Starts a new take of an episode after a restore, since its secrets may have been told since."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

from sqlalchemy import delete, update

from bot.questions.bank import OutOfQuestions
from bot.referee import lifecycle, qualifying, steps, timers
from bot.referee.deferred_mail import write_to_each
from bot.referee.episodes import latest_step, seat_numbers
from bot.referee.journal import Journal, announce
from bot.referee.open_posts import call_for_answers
from bot.referee.swaps import draws_of, played_ids, redraw
from bot.referee.waiting_entries import drop_waiting_entries
from bot.store.log import read_log
from bot.store.models import Entrant, Episode, Person, Token
from bot.store.work import Work, random_secret
from rules.engine.chance import commitment
from rules.engine.codec import dump
from rules.engine.events import Event
from rules.engine.log import Restored, Unanswered
from rules.engine.script import Step

_PENDING: Final = "takes_owed"  # the memo's stored key


@dataclass(frozen=True)
class NewTake(Event):
    headline = True
    commitment: str
    phase: str


def begin_new_take(work: Work, episode: Episode) -> None:
    """Starts a new take. It sends no mail: `tell_of_new_take` does.

    Too few questions, or a fault, pauses the episode, and the take is then pending until `resume`.
    """
    if is_take_pending(work, episode):
        return
    if episode.is_home_game and episode.phase == "playing":  # it has no other questions to ask
        lifecycle.cancel(work, episode)
        return
    steps.abandon(work, episode)
    work.remember(_PENDING, episodes=[*_pending(work), episode.id])
    with steps.guarded(work, episode):
        try:
            with work.db.begin_nested():
                _start_afresh(work, episode)
                _clear_pending(work, episode)
        except OutOfQuestions as kind:
            steps.pause_for_questions(work, episode, str(kind))


def is_take_pending(work: Work, episode: Episode) -> bool:
    return episode.id in _pending(work)


def _pending(work: Work) -> list[int]:
    return list(work.recall(_PENDING).get("episodes", ()))


def _clear_pending(work: Work, episode: Episode) -> None:
    work.remember(_PENDING, episodes=[id_ for id_ in _pending(work) if id_ != episode.id])


def begin_late(work: Work, episode: Episode) -> None:
    """Retries a pending take, and tells its players."""
    entered = [entrant.person_id for entrant in qualifying.entrants(work, episode)]
    _clear_pending(work, episode)
    begin_new_take(work, episode)
    if take := announce_new_take(work, episode):
        tell_of_new_take(work, episode, take, entered)


def _start_afresh(work: Work, episode: Episode) -> None:
    if episode.phase == "qualifying":
        _qualify_afresh(work, episode)
        return
    Journal(work, episode).append(Restored(random_secret()))
    if episode.phase == "playing":
        _ask_afresh(work, episode)
    else:
        timers.start(work, timers.set_timer(work, episode, "protest"))


def _qualify_afresh(work: Work, episode: Episode) -> None:
    """Restarts qualifying and voids its tokens, since the answer or bids may be known."""
    qualifying.draw_qualifier(work, episode)
    start = replace(qualifying.opening(episode), fresh_secret=random_secret())
    episode.opening, episode.entries_extended = dump(start), False
    work.db.execute(delete(Entrant).filter_by(episode_id=episode.id))
    drop_waiting_entries(work, episode)
    old = update(Token).filter_by(episode_id=episode.id)
    work.db.execute(old.filter_by(role="entrant").values(episode_id=None, role="person"))
    work.db.execute(old.filter_by(role="public").values(episode_id=None))
    timers.set_timer(work, episode, "qualifying")


def _ask_afresh(work: Work, episode: Episode) -> None:
    """Redraws unplayed questions, and drops the open step's moves, which rivals may have seen."""
    journal = Journal(work, episode)
    played = played_ids(work, episode, journal)
    for name in dict(journal.game.unplayed_questions).keys() & journal.game.answered_ahead:
        journal.append(Unanswered(name))
    for number, drawn in enumerate(draws_of(journal)):
        if going := {question.id for question in drawn.questions} - played:
            redraw(work, episode, journal, number, going)
    if isinstance(journal.game.waiting, Step):
        steps.open_step(work, episode, journal.game.waiting, journal.game.board)


def announce_new_take(work: Work, episode: Episode) -> NewTake | None:
    """Stores the event. None if the episode opened since the restore, or its take is pending."""
    if is_take_pending(work, episode):
        return None
    log = read_log(work, episode)
    secrets = [entry.secret for entry in log if isinstance(entry, Restored)]
    if secret := secrets[-1] if secrets else qualifying.opening(episode).fresh_secret:
        announce(work, episode, event := NewTake(commitment(secret), episode.phase))
        return event
    return None


def tell_of_new_take(work: Work, episode: Episode, event: NewTake, entered: Iterable[int]) -> None:
    """Mails the players, and the people in `entered`, whose entries are void."""
    if timer := timers.find_timer(episode, "qualifying"):
        qualifying.call_for_entries(work, episode, timer)
        fields = {"ask": qualifying.entry_facts(work, episode)["ask"], **dump(event)}
        facts = {"kind": "enter_again", "fields": fields}
        for person in (work.db.get_one(Person, id_) for id_ in entered):
            if person.may_play:
                qualifying.tell_entrant(work, episode, person, "word", facts)
    if step := latest_step(work, episode):
        call_for_answers(work, step)
    if episode.phase == "playing" or not episode.crowd:  # a crowd's marks stand
        write_to_each(work, episode, seat_numbers(episode), "news")
