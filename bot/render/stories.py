"""One episode's part of a digest, from its public events that still stand."""

from collections.abc import Collection, Sequence

from bot.referee.episodes import episode_facts, latest_step
from bot.referee.host_words import HostNote, comment_facts
from bot.referee.journal import PUBLIC, as_fact
from bot.referee.retakes import Retaken
from bot.render.turning_points import still_racing, turning_points
from bot.shows import reports_in
from bot.store.log import logged_questions
from bot.store.models import Episode, EventRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.events import BecameFinal
from rules.engine.reports import QuestionClosed, Scores

_POSED = ("kind", "text", "answer", "options", "clues", "theme", "instructions")


def story(work: Work, episode: Episode, since: int, withheld: Collection[str]) -> Json:
    """What happened after the event `since`, but for the questions whose ids are `withheld`."""
    events = work.db.scalars(PUBLIC.filter_by(episode_id=episode.id)).all()
    fresh = [event for event in events if event.id > since]
    reported = [(e, each) for e in events for each in reports_in(episode.show, e.kind, e.fields)]
    closed = [each for e, each in reported if e.id > since and isinstance(each, QuestionClosed)]
    board = _scoreboard(work, episode)
    now = still_racing(board[0][1], reported) if board else None
    outcome = episode.outcome
    return {
        "episode": episode_facts(episode),
        "result": outcome and {"winners": outcome["winners"], "winnings": outcome["winnings"]},
        "lead": now and _lead(now),
        "news": _news(fresh, turning_points(reported, now, since)),
        "retaken": any(event.kind == Retaken.kind for event in fresh),
        "proof": [as_fact(event) for event in fresh if event.kind == BecameFinal.kind],
        "board": [piece for piece, _ in board],
        "questions": _to_play_along(work, episode, closed, withheld),
        "questions_left_out": 0,
        "board_left_out": False,
        "news_left_out": False,
    }


def _to_play_along(
    work: Work, episode: Episode, reports: Sequence[QuestionClosed], withheld: Collection[str]
) -> list[Json]:
    """Closed questions, for a spectator to try. Only the log has their options and clues."""
    drawn = {(each.text, each.answer): each for each in logged_questions(work, episode)}
    closed = {}
    for report in reports:
        question = drawn.get((report.text, report.answer))
        if question and question.id not in withheld:
            posed = {name: getattr(question, name) for name in _POSED}
            closed[question.id] = posed | {
                "got_by": report.got_by,
                "comment": comment_facts(work, question),
            }
    return list(closed.values())


def _scoreboard(work: Work, episode: Episode) -> list[tuple[Json, Scores]]:
    """The pieces of the board that give scores. The rest tell the players how to move."""
    step = latest_step(work, episode)
    pieces = step.board if step and step.is_current else []
    return [(piece, scores) for piece in pieces if (scores := _scores_in(episode, piece))]


def _scores_in(episode: Episode, piece: Json) -> Scores | None:
    reports = reports_in(episode.show, piece["kind"], piece["fields"])
    return next((each for each in reports if isinstance(each, Scores) and each.by_seat), None)


def _lead(scores: Scores) -> Json:
    seats = scores.leaders
    behind = ({"seat": s, "score": n} for s, n in scores.by_seat.items() if s not in seats)
    chaser = max(behind, key=lambda each: each["score"], default=None)
    score = scores.by_seat[seats[0]]
    return {"unit": scores.unit, "seats": seats, "score": score, "chaser": chaser}


def _news(events: Sequence[EventRow], turns: dict[int, Json]) -> list[Json]:
    news = []
    for event in events:
        if event.kind == Retaken.kind:  # the event itself quotes what a player wrote
            rulings = 1 + len(event.fields.get("also", ())) + len(event.fields.get("later", ()))
            fields = {"seat": event.fields["seat"], "rulings": rulings}
            news.append({"kind": "retake_in_brief", "fields": fields})
        elif (event.headline or event.kind == HostNote.kind) and event.kind != BecameFinal.kind:
            news.append(as_fact(event))
        if event.id in turns:
            news.append({"kind": "turning_point", "fields": turns[event.id]})
    return news
