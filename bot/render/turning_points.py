"""Who leads, and when that changed, read from any show's public events by their fields' names.

An event with `totals` or `scores` gives every seat's score. One with a `seat`, its `total`, and a
`change` or `points` moves one score. Earlier scores are found by undoing moves, and only as far
back as they add up, so a show that scores in some other way gets no turning points, not false ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.store.models import EventRow
from rules.engine.codec import Json

Scores = dict[int, int]
UNITS = ("totals", "scores", "letters")
"""The fields that hold every seat's score. The macro `score_in` words each."""
MOST_LEAD_CHANGES = 3
ROUTINE = ("ante", "stake")
"""How a `cause` ends if the rules fix its amount, and no play went into it."""


@dataclass(frozen=True)
class Standing:
    unit: str
    scores: Scores

    def best_first(self) -> list[tuple[int, int]]:
        return sorted(self.scores.items(), key=lambda pair: -pair[1])

    @property
    def leader(self) -> int | None:
        """None in a tie, or for someone who plays alone."""
        first, *others = self.best_first()
        return first[0] if others and first[1] > others[0][1] else None


@dataclass
class Beat:
    """One step's moves. They count together, since players bet at once and are paid in turn."""

    at: datetime
    last_event: int
    before: Standing
    after: Standing
    moves: list[EventRow] = field(default_factory=list)

    def gain(self, seat: int) -> int:
        return self.after.scores[seat] - self.before.scores[seat]


def standing_in(fields: Json) -> Standing | None:
    for unit in UNITS:
        scores = fields.get(unit)
        if scores and isinstance(scores, dict) and all(map(_is_score, scores.items())):
            return Standing(unit, {int(seat): score for seat, score in scores.items()})
    return None


def _is_score(item: tuple[str, Json]) -> bool:
    return item[0].isdecimal() and isinstance(item[1], int)


def without_the_placed(standing: Standing, events: Sequence[EventRow]) -> Standing:
    """A seat that has been given its `place` is out of the race, whatever it takes home."""
    placed = {event.fields.get("seat") for event in events if "place" in event.fields}
    racing = {seat: score for seat, score in standing.scores.items() if seat not in placed}
    return Standing(standing.unit, racing or standing.scores)


def turning_points(events: Sequence[EventRow], now: Standing | None, since: int) -> dict[int, Json]:
    """The last few changes of lead and the biggest swing, by the id of the event that each follows.

    `events` are all of an episode's, `now` is its board, and `since` the last id already told.
    """
    beats = list(_beats_backwards(events, now))[::-1]
    changes = [change for change in _lead_changes(beats) if change[0].last_event > since]
    points = {
        beat.last_event: _turn(beat, seat)
        | {"overtaken": overtaken, "changes": len(changes) if beat is changes[-1][0] else 0}
        for beat, seat, overtaken in changes[-MOST_LEAD_CHANGES:]
    }
    swings = [swing for beat in beats if beat.last_event > since for swing in _swings(beat)]
    if len(swings) > 1:
        beat, seat = max(swings, key=lambda swing: abs(swing[0].gain(swing[1])))
        point = points.setdefault(beat.last_event, _turn(beat, seat) | {"overtaken": None})
        point["swing"] = _swing(beat, seat)
    return points


def _beats_backwards(events: Sequence[EventRow], now: Standing | None) -> Iterator[Beat]:
    standing, beat = now, None
    for index, event in reversed(list(enumerate(events))):
        stated, move = standing_in(event.fields), _move_in(event.fields)
        if beat and (stated or event.at != beat.at):
            yield beat
            beat = None
        if stated:
            standing = without_the_placed(stated, events[:index])
        elif "place" in event.fields:
            standing = None
        elif standing and move and move[0] in standing.scores:
            after, standing = standing, _undo(standing, event.fields, *move)
            if standing:
                beat = beat or Beat(event.at, event.id, after, after)
                beat.before = standing
                beat.moves.append(event)
    if beat:
        yield beat


def _move_in(fields: Json) -> tuple[int, int] | None:
    """A seat and its gain. A `winner` with `points` needs no total."""
    seat = _mover(fields)
    gain = fields.get("change", fields.get("points", 0 if "total" in fields else None))
    return (seat, gain) if isinstance(seat, int) and isinstance(gain, int) else None


def _mover(fields: Json) -> Json:
    return fields.get("seat") if "total" in fields else fields.get("winner")


def _undo(standing: Standing, fields: Json, seat: int, gain: int) -> Standing | None:
    score = standing.scores[seat]
    told_by_how_much = "change" in fields or "points" in fields
    if standing.unit == "letters" or not told_by_how_much or fields.get("total", score) != score:
        return None
    return Standing(standing.unit, standing.scores | {seat: score - gain})


def _lead_changes(beats: Sequence[Beat]) -> Iterator[tuple[Beat, int, int]]:
    """The beat, the new leader and the old. Drawing level takes the lead from nobody."""
    leader, last = None, None
    for beat in beats:
        if beat.before != last:
            leader = beat.before.leader
        if leader and beat.after.leader not in (None, leader):
            yield beat, beat.after.best_first()[0][0], leader
        leader, last = beat.after.leader or leader, beat.after


def _swings(beat: Beat) -> list[tuple[Beat, int]]:
    """Not what is routine or everyone was given alike, nor what a headline tells already."""
    gains = {seat: beat.gain(seat) for seat in beat.after.scores}
    if len(set(gains.values())) == 1 < len(gains) or any(move.headline for move in beat.moves):
        return []
    played = {_mover(move.fields) for move in beat.moves if not _is_routine(move.fields)}
    return [(beat, seat) for seat, gain in gains.items() if gain and seat in played]


def _is_routine(fields: Json) -> bool:
    return str(fields.get("cause")).rpartition("_")[2] in ROUTINE


def _turn(beat: Beat, seat: int) -> dict[str, Json]:
    scores = {str(each): score for each, score in beat.after.scores.items()}
    gain, unit = beat.gain(seat), beat.after.unit
    return {"seat": seat, "gain": gain, "unit": unit, "scores": scores, "swing": None}


def _swing(beat: Beat, seat: int) -> Json:
    causes = {move.fields.get("cause") for move in beat.moves if move.fields.get("seat") == seat}
    return {
        "seat": seat,
        "gain": beat.gain(seat),
        "cause": causes.pop() if len(causes) == 1 else None,
    }
