"""Who leads, and when that changed, from what a show's public events report.

Earlier scores are found by undoing changes, and only as far back as they add up. So a show that
reports only some of its scoring gets fewer turning points, and no false ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.store.models import EventRow
from rules.engine.codec import Json
from rules.engine.reports import EventReport, ScoreChanged, Scores, SeatFinished

Reported = Sequence[tuple[EventRow, EventReport]]
"""An episode's reports in order, each with the event that made it."""
MOST_LEAD_CHANGES = 3


@dataclass
class StepScoring:
    """One step's changes. They count together, since players bet at once and are paid in turn."""

    last_event: EventRow
    before: Scores
    after: Scores
    changes: list[ScoreChanged] = field(default_factory=list)
    in_headlines: bool = False

    def gain(self, seat: int) -> int:
        return self.after.by_seat[seat] - self.before.by_seat[seat]


def still_racing(scores: Scores, reported: Reported) -> Scores:
    finished = {report.seat for _, report in reported if isinstance(report, SeatFinished)}
    racing = {seat: score for seat, score in scores.by_seat.items() if seat not in finished}
    return replace(scores, by_seat=racing or scores.by_seat)


def turning_points(reported: Reported, now: Scores | None, since: int) -> dict[int, Json]:
    """The last few changes of lead and the biggest swing, by the id of the event that each follows.

    `now` is the episode's board, and `since` the last id already told.
    """
    steps = list(_steps_backwards(reported, now))[::-1]
    changes = [change for change in _lead_changes(steps) if change[0].last_event.id > since]
    points = {
        step.last_event.id: _turn(step, seat)
        | {"overtaken": overtaken, "changes": len(changes) if step is changes[-1][0] else 0}
        for step, seat, overtaken in changes[-MOST_LEAD_CHANGES:]
    }
    swings = [swing for step in steps if step.last_event.id > since for swing in _swings(step)]
    if len(swings) > 1:
        step, seat = max(swings, key=lambda swing: abs(swing[0].gain(swing[1])))
        point = points.setdefault(step.last_event.id, _turn(step, seat) | {"overtaken": None})
        point["swing"] = _swing(step, seat)
    return points


def _steps_backwards(reported: Reported, scores: Scores | None) -> Iterator[StepScoring]:
    step = None
    for index, (event, report) in reversed(list(enumerate(reported))):
        if step and (isinstance(report, Scores) or event.at != step.last_event.at):
            yield step
            step = None
        match report:
            case Scores():
                scores = still_racing(report, reported[:index])
            case SeatFinished():
                scores = None
            case ScoreChanged(seat=seat) if scores and seat in scores.by_seat:
                after, scores = scores, _undo(scores, report)
                if scores:
                    step = step or StepScoring(event, after, after)
                    step.before = scores
                    step.changes.append(report)
                    step.in_headlines |= event.headline
    if step:
        yield step


def _undo(scores: Scores, report: ScoreChanged) -> Scores | None:
    score = scores.by_seat[report.seat]
    if report.change is None or report.total not in (None, score):
        return None
    return replace(scores, by_seat={**scores.by_seat, report.seat: score - report.change})


def _lead_changes(steps: Sequence[StepScoring]) -> Iterator[tuple[StepScoring, int, int]]:
    """The step, the new leader and the old. Drawing level takes the lead from nobody."""
    leader, last = None, None
    for step in steps:
        if step.before != last:
            leader = _sole_leader(step.before)
        new = _sole_leader(step.after)
        if leader and new and new != leader:
            yield step, new, leader
        leader, last = new or leader, step.after


def _sole_leader(scores: Scores) -> int | None:
    """None in a tie, or for someone who plays alone."""
    return scores.leaders[0] if len(scores.leaders) == 1 < len(scores.by_seat) else None


def _swings(step: StepScoring) -> list[tuple[StepScoring, int]]:
    """Not what is routine or everyone was given alike, nor what a headline tells already."""
    gains = {seat: step.gain(seat) for seat in step.after.by_seat}
    if len(set(gains.values())) == 1 < len(gains) or step.in_headlines:
        return []
    played = {change.seat for change in step.changes if not change.is_routine}
    return [(step, seat) for seat, gain in gains.items() if gain and seat in played]


def _turn(step: StepScoring, seat: int) -> dict[str, Json]:
    scores = {str(each): score for each, score in step.after.by_seat.items()}
    gain, unit = step.gain(seat), step.after.unit
    return {"seat": seat, "gain": gain, "unit": unit, "scores": scores, "swing": None}


def _swing(step: StepScoring, seat: int) -> Json:
    causes = {change.cause for change in step.changes if change.seat == seat}
    cause = causes.pop() if len(causes) == 1 else None
    return {"seat": seat, "gain": step.gain(seat), "cause": cause}
