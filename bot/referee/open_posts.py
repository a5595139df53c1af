"""The posts of an episode that anyone may enter: the call that asks, and the result.

A home game has none of its own. Its questions and its result ride in its episode's round posts.
"""

from collections.abc import Collection

from sqlalchemy import select, update

from bot.audience.posts import publish
from bot.fairness.sealing import commitment_of
from bot.referee import timers
from bot.referee.episodes import TAKEN, latest_step
from bot.referee.host_words import HostNote
from bot.referee.journal import public_after
from bot.referee.turn_moves import asks_as_facts
from bot.store.models import Episode, Post, SeatRow, StepRow, Turn
from bot.store.work import Work
from rules.engine.codec import Json, load_asks

_TOP = 10


def call_facts(step: StepRow) -> dict[str, Json]:
    asks = asks_as_facts(load_asks(step.anyone or []), {})
    return {"asks": asks, "board": step.board, "commitment": commitment_of(step.episode)}


def call_for_answers(work: Work, step: StepRow, again: bool = False) -> None:
    """Posts what anyone may answer, to all but the players, who have their own mail."""
    episode, timer = step.episode, timers.shared_timer(step.episode)
    if not step.takes_newcomers or episode.is_home_game:
        return
    work.db.flush()
    work.db.execute(update(Post).filter_by(step_id=step.id).values(timer_id=None))  # superseded
    facts = call_facts(step) | {"again": again, "news": [] if again else _news_before(work, step)}
    without = _players(work, episode) | on_stage(work, episode)
    publish(work, "call", "open_call", facts, episode, step=step, timer=timer, without=without)


def _news_before(work: Work, step: StepRow) -> list[Json]:
    """What came of the last step, if everyone had a part in it. Or else just the host's notes."""
    before = select(StepRow).filter_by(episode_id=step.episode_id, number=step.number - 1)
    last = work.db.scalar(before)
    news = public_after(work, step.episode, last.after_event if last else 0)
    is_known = last is None or last.has_one_deadline
    return [event for event in news if is_known or event["kind"] == HostNote.kind]


def post_result(work: Work, episode: Episode, told: Collection[int]) -> Post | None:
    """`told` are the seats that get it in their own mail."""
    if episode.is_home_game or not (step := _last_played(work, episode)):
        return None
    facts = {"news": public_after(work, episode, step.after_event)}
    without = _players(work, episode, set(told))
    return publish(work, "news", "open_result", facts, episode, without=without)


def _last_played(work: Work, episode: Episode) -> StepRow | None:
    played = select(StepRow).filter_by(episode_id=episode.id, state="closed")
    return work.db.scalar(played.order_by(StepRow.number.desc()).limit(1))


def post_cancellation(work: Work, episode: Episode, preface: Json) -> None:
    """Call it while the step is still open."""
    step = latest_step(work, episode)
    if step and step.is_current and step.anyone and not episode.is_home_game:
        facts = {"kind": "called_off", "fields": {}} | preface
        publish(work, "news", "word", facts, episode, without=_players(work, episode))


def top_of(outcome: Json) -> Json:
    """As much of a result as a post shows. A change below that is news only to those concerned."""
    ranked = sorted(outcome["winnings"].items(), key=lambda each: (-each[1], each[0]))
    return sorted(outcome["winners"]), ranked[:_TOP]


def on_stage(work: Work, episode: Episode) -> set[int]:
    """The ids of all who hold or have held a seat in the episode that this one is beside."""
    if episode.parent_id is None:
        return set()
    seated = select(SeatRow.person_id).where(SeatRow.episode_id == episode.parent_id, TAKEN)
    asked = select(Turn.person_id).join(StepRow).filter_by(episode_id=episode.parent_id)
    return set(work.db.scalars(seated.union(asked)))


def _players(work: Work, episode: Episode, among: set[int] | None = None) -> set[int]:
    seats = select(SeatRow.seat, SeatRow.person_id).filter_by(episode_id=episode.id)
    playing = work.db.execute(seats.where(SeatRow.state != "withdrawn"))
    return {person_id for seat, person_id in playing if among is None or seat in among}
