"""Who led an episode, turn by turn, from the scores that its public events and boards report.

The chart has a lane for each player, so it needs no scale, and holds across rounds that score in
points, letters or money.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from bot.render.site.episode_page import round_begun
from bot.render.transcript import Scene
from bot.render.voice import Voice
from bot.shows import reports_in
from rules.engine.codec import Json
from rules.engine.reports import EventReport, ScoreChanged, Scores, SeatFinished

_MOST_LANES = 7


@dataclass(frozen=True)
class ScoreMoment:
    round: str
    scores: Scores
    """Of those still in the race."""


def lead_chart(voice: Voice, scenes: list[Scene]) -> Json:
    """None until somebody has been ahead of somebody else. Lengths are in percent."""
    moments = [each for each in _moments(voice, scenes) if len(each.scores.by_seat) > 1]
    if all(len(set(each.scores.by_seat.values())) == 1 for each in moments):
        return None
    names, last = voice.names or {}, moments[-1].scores
    ahead = [each.scores.leaders for each in moments]
    seats = dict.fromkeys(seat for each in moments for seat in each.scores.by_seat)
    shown = sorted(seats, key=lambda seat: -sum(seat in each for each in ahead))[:_MOST_LANES]
    best_first = sorted(last.by_seat.items(), key=lambda pair: -pair[1])[:_MOST_LANES]
    return {
        "turns": len(moments),
        "changes": _overtakings(moments),
        "unit": last.unit.value,
        "scores": [{"name": names[str(seat)], "score": score} for seat, score in best_first],
        "lanes": [
            {"name": names[str(seat)], "spans": _spans([_place(m.scores, seat) for m in moments])}
            for seat in sorted(shown)
        ],
        "rounds": _spans([each.round for each in moments]),
    }


def _moments(voice: Voice, scenes: list[Scene]) -> Iterator[ScoreMoment]:
    """Players who bet at once are paid in turn, so single changes count when their step ends."""
    name, finished = "", set[int]()
    scores = before = Scores({})
    for scene in scenes:
        for begun, report in _reports(voice, scene):
            name = begun or name
            match report:
                case Scores():
                    scores = report
                case ScoreChanged(seat=seat, total=int(total)):
                    scores = replace(scores, by_seat={**scores.by_seat, seat: total})
                case SeatFinished(seat=seat):
                    finished.add(seat)
            if isinstance(report, Scores | None) and scores != before:
                racing = {seat: n for seat, n in scores.by_seat.items() if seat not in finished}
                yield ScoreMoment(name, replace(before := scores, by_seat=racing))


def _reports(voice: Voice, scene: Scene) -> Iterator[tuple[str | None, EventReport | None]]:
    """Each with the round that the scene has begun, if any. None ends them."""
    begun = None
    for fact in (*scene.events, *scene.board):
        begun = round_begun(voice, fact) or begun
        for report in reports_in(voice.show or "", fact["kind"], fact["fields"]):
            yield begun, report
    yield begun, None


def _overtakings(moments: list[ScoreMoment]) -> int:
    """Drawing level overtakes nobody, and a round with other players starts afresh."""
    races = groupby((each.scores for each in moments), lambda scores: set(scores.by_seat))
    leaders = ([each.leaders for each in race if len(each.leaders) == 1] for _, race in races)
    return sum(old != new for race in leaders for old, new in pairwise(race))


def _place(scores: Scores, seat: int) -> str:
    if seat not in scores.leaders:
        return "behind" if seat in scores.by_seat else "out"
    return "ahead" if len(scores.leaders) == 1 else "level"


def _spans(states: list[str]) -> list[Json]:
    spans, at, width = [], 0, 100 / len(states)
    for state, run in groupby(states):
        turns = len(list(run))
        spans.append(
            {"is": state, "turns": turns, "x": round(at * width, 2), "w": round(turns * width, 2)}
        )
        at += turns
    return spans
