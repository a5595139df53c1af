"""Exact figures for one spin of each machine."""

from collections.abc import Iterator
from itertools import product
from math import prod

from rules.api.betting import Figure, average
from rules.shows.video_slot.machine import BAD_LUCK, BONUS, OUTLAW, Machine
from rules.shows.video_slot.settings import VideoSlotSettings


def odds(settings: VideoSlotSettings) -> Iterator[Figure]:
    for machine in settings.machines:
        yield from _one_spin(machine)


def _one_spin(machine: Machine) -> Iterator[Figure]:
    lines = [
        (tuple(symbol for symbol, _ in stops), prod(ways for _, ways in stops))
        for stops in product(*(reel.items() for reel in machine.reels))
    ]
    for name in ("payoff", "mini-bonus", "blank", BAD_LUCK, OUTLAW):
        results = [(_result(machine, line) == name, ways) for line, ways in lines]
        yield Figure(machine.name, name, average(results, int), "chance")
    mean = average(lines, lambda line: machine.worth(machine.match(line)))
    yield Figure(machine.name, "one spin", mean, "mean")


def _result(machine: Machine, line: tuple[str, ...]) -> str:
    if match := machine.match(line):
        return "mini-bonus" if match[0] == BONUS else "payoff"
    return line[-1] if line[-1] in (BAD_LUCK, OUTLAW) else "blank"
