"""The machines and amounts. The host may change them under `[shows.video-slot]`."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.api import Positive
from rules.api.casino import AudienceSettings
from rules.shows.video_slot.machine import BAD_LUCK, BONUS, JOKER, OUTLAW, Machine, Symbol

FRUIT_STAND = Machine(
    name="Fruit Stand",
    symbols=(
        Symbol(name="cherry", stops=(6, 6, 5), two=1000, three=3000),
        Symbol(name="melon", stops=(3, 3, 3), two=1500, three=5000),
        Symbol(name="pineapple", stops=(2, 2, 2), two=2500, three=10_000),
    ),
    bonus_stops=(1, 1, 2),
    boxes=(2000, 3000, 5000),
    jokers=2,
    bad_luck=3,
    outlaws=1,
)
GOLD_RUSH = Machine(
    name="Gold Rush",
    symbols=(
        Symbol(name="shovel", stops=(4, 4, 3), two=1000, three=5000),
        Symbol(name="mule", stops=(3, 3, 3), two=3000, three=7500),
        Symbol(name="nugget", stops=(3, 3, 2), two=5000, three=10_000),
    ),
    bonus_stops=(2, 2, 1),
    boxes=(1000, 5000, 10_000),
    bad_luck=2,
    outlaws=1,
)
DEEP_SPACE = Machine(
    name="Deep Space",
    symbols=(
        Symbol(name="moon", stops=(4, 4, 3), two=1000, three=4000),
        Symbol(name="comet", stops=(2, 2, 2), two=2000, three=6000),
        Symbol(name="rocket", stops=(2, 2, 1), two=3000, three=10_000),
    ),
    bonus_stops=(4, 4, 3),
    boxes=(1000, 2500, 6000),
    jokers=2,
    bad_luck=3,
    outlaws=1,
)


class VideoSlotSettings(AudienceSettings):
    target: Positive = 10_000
    strikes: Annotated[Positive, Field(le=10)] = 3
    machines: Annotated[tuple[Machine, ...], Field(min_length=3)] = (
        FRUIT_STAND,
        GOLD_RUSH,
        DEEP_SPACE,
    )

    @model_validator(mode="after")
    def _names_are_their_own(self) -> Self:
        if name := _repeated(machine.name for machine in self.machines):
            raise ValueError(f"two machines are named {name!r}")
        symbols = (symbol.name for machine in self.machines for symbol in machine.symbols)
        if name := _repeated((BONUS, JOKER, BAD_LUCK, OUTLAW, *symbols)):
            raise ValueError(f"the symbol name {name!r} is taken: each needs a name of its own")
        return self


def _repeated(names: Iterable[str]) -> str | None:
    [(name, times)] = Counter(name.casefold() for name in names).most_common(1)
    return name if times > 1 else None
