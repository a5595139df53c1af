"""From one episode to the next: ending one, the schedule, and warnings of a low bank."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.audience.posts import publish
from bot.fairness.sealing import commitment_of
from bot.mail.outbox import tell_hosts
from bot.questions.bank import drawn_by
from bot.questions.pack_rows import copy_starter_pack
from bot.referee import league, notes, open_posts, qualifying, steps, timers
from bot.referee.bulk import collector_paused
from bot.referee.deferred_mail import write_to_each
from bot.referee.episodes import league_episode, seat_numbers
from bot.referee.journal import announce
from bot.referee.numbering import next_number
from bot.referee.planning.drawing import end_plan
from bot.referee.waiting_entries import drop_waiting_entries
from bot.shows import SHOWS
from bot.simulate.rehearsal.forecast import Plan, episodes_left, kinds_from_pack, shortage
from bot.store.database import report_unless_outage
from bot.store.models import Episode, EventRow, LeagueRow, Timer
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.events import BecameFinal, Event
from rules.engine.log import Pace
from rules.engine.questions import Question

_FEW_EPISODES_LEFT = 2


@dataclass(frozen=True)
class Cancelled(Event):
    headline = True


def cancel(work: Work, episode: Episode) -> None:
    """Cancels an episode. The league stays as it was."""
    preface = notes.for_cancellation(work, episode)
    if episode.phase == "qualifying":
        _call_off_entries(work, episode, preface)
    elif episode.crowd:
        drop_waiting_entries(work, episode)
        open_posts.post_cancellation(work, episode, preface)
    steps.abandon(work, episode)
    episode.phase, episode.outcome = "cancelled", None
    end_plan(work, episode)
    episode.paused_at = episode.paused_for = None
    announce(work, episode, Cancelled())
    write_to_each(work, episode, seat_numbers(episode), "news")


def _call_off_entries(work: Work, episode: Episode, preface: Json) -> None:
    facts = {"kind": "cancelled", "fields": {}} | preface
    drop_waiting_entries(work, episode)
    told = [each.person for each in qualifying.entrants(work, episode) if each.person.proved]
    publish(work, "news", "word", facts, episode, without={person.id for person in told})
    for person in told:
        qualifying.tell_entrant(work, episode, person, "word", facts)


def schedule(work: Work) -> dict[str, int]:
    """The shows that open by themselves, each with its rest between episodes, in seconds."""
    rows = work.db.execute(select(LeagueRow.show, LeagueRow.rest).order_by(LeagueRow.show))
    return {show: int(rest.total_seconds()) for show, rest in rows if rest is not None}


def set_schedule(
    work: Work, show: str, rest: timedelta | None, pace: Pace = "written", periodic: bool = False
) -> None:
    row = league.league_row(work, show)
    row.rest, row.pace, row.periodic = rest, pace, periodic
    for timer in next_episode_timers(work):
        if timer.episode.show != show or timer.due_at is None:
            continue
        if rest is None:
            timers.drop(work, timer)
        else:
            ended = timer.due_at - timer.allowed
            timer.allowed = _rest_after(work, timer.episode, ended, rest)
            timer.due_at = ended + timer.allowed


def _rest_after(work: Work, episode: Episode, ended: datetime, rest: timedelta) -> timedelta:
    """On a periodic schedule, the episode's own length is part of the period."""
    if not league.league_row(work, episode.show).periodic:
        return rest
    first = select(EventRow.at).filter_by(episode_id=episode.id).order_by(EventRow.id).limit(1)
    return max(rest - (ended - (work.db.scalar(first) or ended)), timedelta())


def next_episode_timers(work: Work) -> list[Timer]:
    """The timers of the shows that are waiting to open their next episode."""
    return list(work.db.scalars(select(Timer).filter_by(purpose="next")))


@collector_paused()
def finalize(work: Work, episode: Episode) -> None:
    """The protest time has passed: publish the secret, and write the result into the league."""
    timers.clear_timers(work, episode)
    episode.phase = "final"
    end_plan(work, episode)
    if not episode.exhibition:
        league.record(work, episode)
    notes.publish(work, episode)
    announce(work, episode, BecameFinal(episode.secret, commitment_of(episode)))
    if not episode.crowd:  # who have had their marks, and the result
        write_to_each(work, episode, seat_numbers(episode), "news")
    if not episode.is_home_game:
        _tell_hosts_and_schedule(work, episode)


def _tell_hosts_and_schedule(work: Work, episode: Episode) -> None:
    rest = None if episode.exhibition else schedule(work).get(episode.show)
    if rest is not None:
        rest = int(_rest_after(work, episode, work.now, timedelta(seconds=rest)).total_seconds())
    if not episode.parent:
        tell_hosts(
            work,
            "final",
            episode,
            outcome=episode.outcome,
            rest=rest,
            exhibition=episode.exhibition,
            open_at_home=_open_at_home(work, episode),
        )
    left = episodes_left(work).get(episode.show)
    if left is not None and left < _FEW_EPISODES_LEFT:
        tell_hosts(work, "stock_low", episode, left=left)
    if rest is not None:
        timers.start(work, timers.set_timer(work, episode, "next", timedelta(seconds=rest)))


def _open_at_home(work: Work, episode: Episode) -> list[Question]:
    """The record that goes to a host gives these away, so its notice counts as showing them."""
    games = select(Episode).filter_by(parent=episode, phase="playing").where(Episode.is_home_game)
    return [question for game in work.db.scalars(games) for question in drawn_by(work, game)]


def open_next(work: Work, last: Episode) -> None:
    """Opens the show's next episode, unless one is under way. A fault is told to the hosts."""
    timers.clear_timers(work, last)
    if league_episode(work, last.show):
        return
    try:
        with work.db.begin_nested():
            _open_after(work, last)
    except Exception as error:
        cause = report_unless_outage(error, f"the episode after {last.id}")
        tell_hosts(work, "not_opened", last, wanted=None, cause=cause)


def _open_after(work: Work, last: Episode) -> None:
    show = SHOWS[last.show]
    copy_starter_pack(work)
    pace, number = league.league_row(work, show.name).pace, next_number(work, show.name)
    plan = Plan(show, work.config.settings(show), pace, number=number)
    if short := shortage(work, plan):
        tell_hosts(work, "too_few_questions", last, title=show.title, short=short)
        return
    from_pack = kinds_from_pack(work, plan)
    episode = qualifying.create_episode(work, show, plan.settings, pace=plan.pace)
    qualifying.open_entries(work, episode)
    tell_hosts(work, "opened", episode, from_pack=from_pack)
