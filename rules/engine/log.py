"""An episode's log: everything from outside that its script has seen.

Entries are stored for good, so a new field needs a default that means what its absence did.
"""

from dataclasses import dataclass, field
from typing import Literal, get_args

from rules.engine.codec import Json, dump, load
from rules.engine.events import Seat
from rules.engine.league import Career
from rules.engine.questions import Question

Pace = Literal["written", "express"]


class Diverged(Exception):
    """The log does not fit the rules."""


@dataclass(frozen=True)
class Paper:
    """Questions that another episode has asked. Its seats are that episode's, not this one's."""

    questions: tuple[Question, ...]
    got_by: tuple[tuple[Seat, ...], ...]
    """For each question, the contestants who had it right."""
    contestants: tuple[Seat, ...]


@dataclass(frozen=True)
class Start:
    careers: tuple[Career, ...]
    """One for each seat."""
    revision: int = 1
    settings: dict[str, Json] = field(default_factory=dict)
    jackpot: int | None = None
    """What the last episode left, if anything."""
    theme: str | None = None
    """The first round's, if the host named one."""
    qualifier: Question | None = None
    entries: tuple[int | float, ...] = ()
    """Every qualifying entry, in order of arrival."""
    carried: dict[str, str] = field(default_factory=dict)
    """From the last episode's outcome."""
    pace: Pace = "written"
    fresh_secret: str | None = None
    """After a restore during qualifying, what all draws follow from. See `Restored`."""
    exhibition: bool = False
    """It stands outside the league: nobody brings a career to it, and nothing carries over."""
    paper: Paper | None = None
    """For a home game."""
    kind: Literal["start"] = "start"


@dataclass(frozen=True)
class Drawn:
    questions: tuple[Question, ...]
    kind: Literal["drawn"] = "drawn"


@dataclass(frozen=True)
class Played:
    seat: Seat
    name: str
    move: Json
    defaulted: bool = False
    right: bool | None = None
    """The ruling, if the move is an answer."""


@dataclass(frozen=True)
class Closed:
    step: int
    moves: tuple[Played, ...]
    """In order of arrival, after any answers that earlier steps took ahead and have not played.

    In a step that anyone may answer, a seat that was not yet in the game is a newcomer's.
    """
    take: int | None = None
    fresh_secret: str | None = None
    """Never stored: `history` sets these two where a new take begins."""
    kind: Literal["closed"] = "closed"


@dataclass(frozen=True)
class Reversal:
    seat: Seat
    name: str
    right: bool


@dataclass(frozen=True)
class Retake:
    """The host changed a published ruling. That step keeps its moves, and later ones are void."""

    step: int
    seat: Seat
    name: str
    right: bool
    also: tuple[Reversal, ...] = ()
    """The step's other rulings that changed with it."""
    kind: Literal["retake"] = "retake"


@dataclass(frozen=True)
class Redrawn:
    """Other questions for an earlier draw, which counts from 0 among those that stand."""

    draw: int
    questions: tuple[Question, ...]
    kind: Literal["redrawn"] = "redrawn"


@dataclass(frozen=True)
class Unanswered:
    """The answers that were given ahead under this name are void: their question is going."""

    name: str
    kind: Literal["unanswered"] = "unanswered"


@dataclass(frozen=True)
class Replaced:
    """Somebody else took over a seat."""

    seat: Seat
    career: Career
    kind: Literal["replaced"] = "replaced"


@dataclass(frozen=True)
class Restored:
    """The database was put back to a backup that ended here, and a new take begins.

    The play that was lost may have published the episode's secret, so this take has its own.
    """

    secret: str
    take: int | None = None
    """Never stored, as in `Closed`."""
    kind: Literal["restored"] = "restored"


Entry = Start | Drawn | Closed | Retake | Redrawn | Unanswered | Replaced | Restored
Amendment = Retake | Redrawn | Unanswered | Restored
"""These change earlier entries or depend on them, so the game must be replayed."""
ENTRIES: dict[str, type[Entry]] = {each.kind: each for each in get_args(Entry)}


def dump_entry(entry: Entry) -> Json:
    """A take and its secret are left out where they follow from the log, and so are no choice."""
    data = {key: value for key, value in dump(entry).items() if key != "take"}
    if not (isinstance(entry, Start) and entry.fresh_secret):
        data.pop("fresh_secret", None)
    if isinstance(entry, Start) and not entry.exhibition:
        del data["exhibition"]
    if isinstance(entry, Start) and not entry.paper:
        del data["paper"]
    if isinstance(entry, Retake) and not entry.also:
        del data["also"]
    return data


def load_entry(data: Json) -> Entry:
    return load(ENTRIES[data["kind"]], data)
