"""A slot machine: its three reels, and what a line of three symbols pays."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from rules.api import Amount, Positive, Settings

BONUS, JOKER, BAD_LUCK, OUTLAW = "bonus", "joker", "bad luck", "outlaw"
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Stops = Annotated[Amount, Field(le=100)]
SomeStops = Annotated[Stops, Field(ge=1)]
Match = tuple[str, int]
"""A symbol, and how many of it are on the line."""


class Symbol(Settings):
    name: Name
    stops: tuple[SomeStops, SomeStops, SomeStops]
    """How many times it is on each reel."""
    two: Positive
    three: Positive


class Machine(Settings):
    name: Name
    symbols: Annotated[tuple[Symbol, ...], Field(min_length=1, max_length=12)]
    bonus_stops: tuple[Stops, Stops, Stops]
    boxes: tuple[Positive, Positive, Positive]
    jokers: Stops = 0
    bad_luck: SomeStops
    outlaws: SomeStops

    @model_validator(mode="after")
    def _the_mini_bonus_can_come_up(self) -> Self:
        first, second, third = self.bonus_stops
        if sum(map(bool, (first, second, third + self.jokers))) < 2:
            raise ValueError(f"{self.name} needs bonus symbols on two reels, for its mini-bonus")
        return self

    @property
    def reels(self) -> list[Counter[str]]:
        """Each reel's symbols, with their numbers of stops."""
        stops = {symbol.name: symbol.stops for symbol in self.symbols} | {BONUS: self.bonus_stops}
        reels = [Counter({name: on[reel] for name, on in stops.items()}) for reel in range(3)]
        reels[-1].update({JOKER: self.jokers, BAD_LUCK: self.bad_luck, OUTLAW: self.outlaws})
        return reels

    def match(self, line: tuple[str, ...]) -> Match | None:
        """Two or three alike, on any reels. A joker joins whichever symbol makes it worth most."""
        if BAD_LUCK in line or OUTLAW in line:
            return None
        wild = line.count(JOKER)
        counts = ((name, line.count(name) + wild) for name in line if name != JOKER)
        return max(((name, n) for name, n in counts if n > 1), key=self.worth, default=None)

    def prizes(self, match: Match) -> tuple[int, ...]:
        """The one amount that a match pays, or the mini-bonus's boxes."""
        name, count = match
        if name == BONUS:
            return self.boxes
        symbol = next(symbol for symbol in self.symbols if symbol.name == name)
        return (symbol.two if count == 2 else symbol.three,)

    def worth(self, match: Match | None) -> Fraction:
        """On average."""
        prizes = self.prizes(match) if match else (0,)
        return Fraction(sum(prizes), len(prizes))
