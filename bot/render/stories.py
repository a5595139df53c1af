"""One episode's part of a digest, from its public events that still stand."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from bot.referee.episodes import episode_facts, latest_step
from bot.referee.journal import as_fact
from bot.referee.retakes import Retaken
from bot.render.play_along import closed_questions
from bot.render.turning_points import Standing, standing_in, turning_points, without_the_placed
from bot.store.models import Episode, EventRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.events import BecameFinal

PUBLIC = select(EventRow).where(EventRow.audience.is_(None), ~EventRow.void).order_by(EventRow.id)


def story(work: Work, episode: Episode, since: int, withheld: Collection[str]) -> Json:
    """What happened after the event `since`, but for the questions whose ids are `withheld`."""
    events = work.db.scalars(PUBLIC.filter_by(episode_id=episode.id)).all()
    fresh = [event for event in events if event.id > since]
    board = _scoreboard(work, episode)
    now = standing_in(board[0]["fields"]) if board else None
    now = now and without_the_placed(now, events)
    outcome = episode.outcome
    return {
        "episode": episode_facts(episode),
        "result": outcome and {"winners": outcome["winners"], "winnings": outcome["winnings"]},
        "lead": now and _lead(now),
        "news": _news(fresh, turning_points(events, now, since)),
        "retaken": any(event.kind == Retaken.kind for event in fresh),
        "proof": [as_fact(event) for event in fresh if event.kind == BecameFinal.kind],
        "board": board,
        "questions": closed_questions(work, episode, fresh, withheld),
        "questions_left_out": 0,
        "board_left_out": False,
        "news_left_out": False,
    }


def _scoreboard(work: Work, episode: Episode) -> list[Json]:
    """The rest of a board tells the players how to make their next move."""
    step = latest_step(work, episode)
    if not step or not step.is_current:
        return []
    return [shown for shown in step.board if standing_in(shown["fields"])]


def _lead(standing: Standing) -> Json:
    ranked = standing.best_first()
    best = ranked[0][1]
    return {
        "unit": standing.unit,
        "seats": [seat for seat, score in ranked if score == best],
        "score": best,
        "chaser": next(({"seat": s, "score": n} for s, n in ranked if n < best), None),
    }


def _news(events: Sequence[EventRow], turns: dict[int, Json]) -> list[Json]:
    news = []
    for event in events:
        if event.kind == Retaken.kind:  # the event itself quotes what a player wrote
            news.append({"kind": "retake_in_brief", "fields": {"seat": event.fields["seat"]}})
        elif event.headline and event.kind != BecameFinal.kind:
            news.append(as_fact(event))
        if event.id in turns:
            news.append({"kind": "turning_point", "fields": turns[event.id]})
    return news
