"""One episode's part of a digest or a round post, from its public events that still stand."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from sqlalchemy import select

from bot.questions.bank import drawn_by
from bot.referee.episodes import episode_facts, latest_step
from bot.referee.held_answers import Veil, closed_in, retake_in_brief
from bot.referee.home_games import still_open
from bot.referee.host_words import HostNote
from bot.referee.journal import PUBLIC, as_fact
from bot.referee.qualifying import casting, opening
from bot.referee.retakes import Retaken
from bot.render.site.links import episode_url
from bot.render.turning_points import still_racing, turning_points
from bot.shows import reports_in
from bot.store.models import Episode, EventRow, StepRow
from bot.store.work import Work
from rules.engine.casting import Seated
from rules.engine.codec import Json, dump, walk
from rules.engine.events import BecameFinal
from rules.engine.reports import QuestionClosed, ScoreChanged, Scores
from rules.parts.purse import Tally
from rules.shows.quiz.places import QuizEnded


def story(work: Work, episode: Episode, since: int, through: int | None = None) -> Json:
    """What happened after the event `since`, and up to the event `through` if that is given."""
    events = work.db.scalars(PUBLIC.filter_by(episode_id=episode.id)).all()
    fresh = [event for event in events if since < event.id <= (through or event.id)]
    reported = [(e, each) for e in events for each in reports_in(episode.show, e.kind, e.fields)]
    step = latest_step(work, episode)
    board, veil = _scoreboard(episode, step), Veil(work)
    now = still_racing(board[0][1], reported) if board else None
    outcome = episode.outcome
    marked = [e for e in fresh if closed_in(episode.show, e)] if casting(episode).is_open else []
    others = [event for event in fresh if event not in marked]
    told = {
        "episode": episode_facts(episode),
        "takes_newcomers": bool(step and step.takes_newcomers),
        "url": episode_url(work.config, episode.show, episode.number),
        "result": outcome and {"winners": outcome["winners"], "winnings": outcome["winnings"]},
        "lead": now and _lead(now),
        "answers": _answers(work, episode, veil, marked),
        "news": _news(work, episode, veil, others, turning_points(reported, now, since)),
        "retaken": any(event.kind == Retaken.kind for event in fresh),
        "proof": [as_fact(event) for event in fresh if event.kind == BecameFinal.kind],
        "board": [piece for piece, _ in board],
        "answers_left_out": False,
        "board_left_out": False,
        "news_left_out": False,
        # A host's own copy of the digest's macros may read these.
        "questions": [],
        "questions_left_out": 0,
    }
    return _without_the_crowd(told) if episode.crowd else told


def _without_the_crowd(told: Json) -> Json:
    """Keeps the names only of seats that it may mention, since each reader's copy loads them."""
    if result := told["result"]:
        winners = {str(seat): result["winnings"].get(str(seat), 0) for seat in result["winners"]}
        told = told | {"result": result | {"winnings": winners}}
    values = list(walk(dump(told | {"episode": None})))
    seats = {str(each) for each in values if isinstance(each, int | str)}
    seats.update(*(each for each in values if isinstance(each, dict)))
    every = told["episode"]["names"]
    seats.update(islice(every, 2))  # the wording asks whether anyone had a rival
    names = {seat: name for seat, name in every.items() if seat in seats}
    return told | {"episode": told["episode"] | {"names": names}}


def round_story(work: Work, episode: Episode, since: int, through: int) -> Json:
    """With how the players did on the questions, and the scores that the round left."""
    span = PUBLIC.where(EventRow.id > since, EventRow.id <= through)
    events = work.db.scalars(span.filter_by(episode_id=episode.id)).all()
    reported = [(e, each) for e in events for each in reports_in(episode.show, e.kind, e.fields)]
    closed = [each for _, each in reported if isinstance(each, QuestionClosed)]
    told = story(work, episode, since, through) | {
        "asked": len({each.text for each in closed}),
        "got_right": Counter(each.got_by for each in closed if each.got_by),
        "scores": None,
    }
    scoring = [pair for pair in reported if isinstance(pair[1], Scores | ScoreChanged)]
    event, last = scoring[-1] if scoring else (None, None)
    if not (event and isinstance(last, Scores) and last.by_seat and not episode.outcome):
        return told
    # The board may already have the next round's stakes in it.
    return told | {
        "news": [
            item for item in told["news"] if item != as_fact(event) or event.kind != Tally.kind
        ],
        "scores": {"unit": last.unit, "by_seat": last.by_seat},
        "lead": told["lead"] and _lead(still_racing(last, reported)),
        "board": [],
    }


def home_game_stories(work: Work, since: int) -> list[Json]:
    """Of those that have closed since that event. One that nobody played is no news."""
    endings = PUBLIC.where(EventRow.id > since, EventRow.kind == QuizEnded.kind).order_by(None)
    ended = Episode.id.in_(endings.with_only_columns(EventRow.episode_id))
    played = select(Episode).where(ended, Episode.is_home_game, Episode.seats.any())
    games = work.db.scalars(played.order_by(Episode.id)).all()
    return [story(work, game, since) | {"proof": []} for game in games]


def _scoreboard(episode: Episode, step: StepRow | None) -> list[tuple[Json, Scores]]:
    """The pieces of the board that give scores. The rest tell the players how to move."""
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


def _answers(work: Work, episode: Episode, veil: Veil, marked: Sequence[EventRow]) -> list[Json]:
    """A quiz's, unless another episode is still asking one of the questions."""
    open_ids = still_open(work) if marked else set()
    asking = {q.text for q in drawn_by(work, episode) if q.id in open_ids} if open_ids else set()
    free = (e for e in marked if asking.isdisjoint(c.text for c in closed_in(episode.show, e)))
    return list(map(veil.fact, free))


def _news(
    work: Work, episode: Episode, veil: Veil, events: Sequence[EventRow], turns: dict[int, Json]
) -> list[Json]:
    news = []
    for event in events:
        if event.kind == Retaken.kind:
            news.append(retake_in_brief(event))
        elif event.kind == Seated.kind:
            news.append(_seating(work, episode, event))
        elif (event.headline or event.kind == HostNote.kind) and event.kind != BecameFinal.kind:
            news.append(veil.fact(event))
        if event.id in turns:
            news.append({"kind": "turning_point", "fields": turns[event.id]})
    return news


def _seating(work: Work, episode: Episode, event: EventRow) -> Json:
    """Without the qualifier, if another episode is still asking it."""
    fact, qualifier = as_fact(event), opening(episode).qualifier
    if qualifier and qualifier.id in still_open(work):
        hidden: Json = {"question": None, "answer": None, "guesses": {}, "host_comments": []}
        return fact | {"fields": fact["fields"] | hidden}
    return fact
