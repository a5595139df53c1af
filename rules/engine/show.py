"""What the engine needs to know of a show."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from rules.engine.casting import Casting, ClosestGuess
from rules.engine.league import Outcome
from rules.engine.questions import Round
from rules.engine.reports import ScoreUnit
from rules.engine.script import Script
from rules.engine.table import Table

LARGEST_AMOUNT = 10**12
Whole = Annotated[int, Field(strict=True, ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)]
Amount = Annotated[Whole, Field(ge=0)]
Positive = Annotated[Whole, Field(ge=1)]


class Settings(BaseModel):
    """A show's amounts and tables. The host may change them under `[shows.NAME]`.

    Every episode stores them, and later releases read them with their own model. So a key is never
    renamed or removed, no limit is tightened, and a new key's default must play as before.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


@dataclass(frozen=True)
class Figure:
    """An exact figure for `buzzpost odds`."""

    game: str
    name: str
    value: Fraction
    kind: Literal["bet", "chance", "mean"] = "bet"
    """A "bet" has its net return per unit staked, a "chance" its probability, and a "mean" the
    average cash from one spin or roll."""


@dataclass(frozen=True)
class Show:
    name: str
    title: str
    script: Callable[[Table, Any], Script[Outcome]]
    """Takes the table and an instance of `settings`."""
    settings: type[Settings] = Settings
    _: KW_ONLY
    fewest_seats: int = 3
    most_seats: int = 3
    """These two count the seats at the start. Any number may enter later, if a step lets them."""
    unit: ScoreUnit = ScoreUnit.AMOUNT
    """What its outcome's winnings, and so its standings, are in."""
    league: bool = False
    """Episodes depend on the one before, so only one runs at a time."""
    revision: int = 1
    """Raise it with any change that would replay an old log differently, and branch on it."""
    takes_theme: bool = False
    """Its script reads `table.theme`, so a host may name one."""
    rounds: Callable[[Any], Iterable[Round]] = lambda settings: ()
    """Those that ask questions, in order of play, without the qualifier."""
    casting: Callable[[Any], Casting] = lambda settings: ClosestGuess()
    audience_games: Callable[[Any], tuple[str, ...]] = lambda settings: ()
    """The names of the shows that take turns to open beside its episodes."""
    odds: Callable[[Any], Iterable[Figure]] = lambda settings: ()
