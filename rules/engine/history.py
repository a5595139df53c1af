"""A log is never rewritten. This works out which of its entries stand, after the host's acts."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.log import (
    Closed,
    Diverged,
    Drawn,
    Entry,
    Redrawn,
    Replaced,
    Restored,
    Retake,
    Start,
    Unanswered,
)
from rules.engine.review import with_rulings
from rules.engine.script import Key


def standing(log: Sequence[Entry]) -> list[Entry]:
    """The entries to play, with every change to an earlier one made."""
    entries: list[Entry] = []
    take = 1
    fresh_secret: str | None = None
    for entry in log:
        match entry:
            case Retake():
                take += 1
                entries = _retaken(entries, entry, take, fresh_secret)
            case Restored():
                take, fresh_secret = take + 1, entry.secret
                entries.append(replace(entry, take=take))
            case Redrawn(draw=draw, questions=questions):
                entries[_place_of_draw(entries, draw)] = Drawn(questions)
            case Unanswered(name=name):
                entries = [_without(each, name) for each in entries]
            case _:
                entries.append(entry)
    return entries


def place_of_step(entries: Sequence[Entry], step: int) -> int:
    for place, entry in enumerate(entries):
        if isinstance(entry, Closed) and entry.step == step:
            return place
    raise Diverged(f"step {step} does not stand")


def _place_of_draw(entries: Sequence[Entry], draw: int) -> int:
    places = [place for place, entry in enumerate(entries) if isinstance(entry, Drawn)]
    if not 0 <= draw < len(places):
        raise Diverged(f"there is no draw {draw}")
    return places[draw]


def _without(entry: Entry, name: str) -> Entry:
    if not isinstance(entry, Closed):
        return entry
    return replace(entry, moves=tuple(played for played in entry.moves if played.name != name))


def reversed_by(retake: Retake) -> dict[Key, bool]:
    """The new rulings."""
    also = {(each.seat, each.name): each.right for each in retake.also}
    return {(retake.seat, retake.name): retake.right} | also


def _retaken(entries: list[Entry], retake: Retake, take: int, secret: str | None) -> list[Entry]:
    """Whoever has taken over a seat since keeps it, and a restore's secret stays in use."""
    place = place_of_step(entries, retake.step)
    closed = entries[place]
    assert isinstance(closed, Closed)
    overruled = with_rulings(closed, reversed_by(retake))
    kept = [*entries[:place], replace(overruled, take=take, fresh_secret=secret)]
    seats = _seats(kept)
    return [*kept, *(e for e in entries[place:] if isinstance(e, Replaced) and e.seat in seats)]


def _seats(entries: Sequence[Entry]) -> set[int]:
    """Those of the start, and those that were entered since."""
    first = (range(1, len(each.careers) + 1) for each in entries if isinstance(each, Start))
    later = (p.seat for each in entries if isinstance(each, Closed) for p in each.moves)
    return set(later).union(*first)
