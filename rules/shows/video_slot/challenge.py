"""Spin until the player stops, strikes out or reaches the target."""

from dataclasses import dataclass

from rules.api import Choice, Event, Purse, Script, Seat, Table, ask_one
from rules.api.casino import PLAYER, Ending
from rules.shows.video_slot.machine import BAD_LUCK, BONUS, OUTLAW, Machine, Match
from rules.shows.video_slot.settings import VideoSlotSettings

BOXES = ("A", "B", "C")


@dataclass(frozen=True)
class MachinePicked(Event):
    headline = True
    seat: Seat
    machine: str
    by_bid: bool


@dataclass(frozen=True)
class ReelsSpun(Event):
    seat: Seat
    line: tuple[str, ...]
    match: Match | None
    strikes: int
    struck_out: bool


@dataclass(frozen=True)
class BoxOpened(Event):
    box: str
    boxes: dict[str, int]


@dataclass(frozen=True)
class SlotBoard(Event):
    machine: Machine
    third_reel: int
    """Its number of stops."""
    strikes: int
    most_strikes: int
    target: int
    bonus: int


def challenge(table: Table, settings: VideoSlotSettings, purse: Purse) -> Script[Ending]:
    return _Challenge(table, settings, purse).play()


class _Challenge:
    def __init__(self, table: Table, settings: VideoSlotSettings, purse: Purse) -> None:
        self._table = table
        self._settings = settings
        self._purse = purse
        self._machine = _pick_machine(table, settings.machines)
        self._spins = 0
        self._strikes = 0

    def play(self) -> Script[Ending]:
        with self._table.showing(self._board):
            while self._purse[PLAYER] < self._settings.target:
                if (yield from ask_one(PLAYER, "spin", Choice(("stop", "spin")))) == "stop":
                    return "stopped"
                spun = self._spin()
                while BAD_LUCK in spun.line and not spun.struck_out:
                    spun = self._spin()
                if spun.struck_out:
                    return "bust"
                if spun.match:
                    yield from self._pay(spun.match)
        return "bonus"

    def _spin(self) -> ReelsSpun:
        self._spins += 1
        line = tuple(
            self._table.chance.choice(f"spin {self._spins}/reel {number}", list(reel.elements()))
            for number, reel in enumerate(self._machine.reels, 1)
        )
        most = self._settings.strikes
        self._strikes = most if OUTLAW in line else self._strikes + (BAD_LUCK in line)
        match = self._machine.match(line)
        spun = ReelsSpun(PLAYER, line, match, self._strikes, self._strikes == most)
        self._table.tell(spun)
        return spun

    def _pay(self, match: Match) -> Script[None]:
        prizes = self._machine.prizes(match)
        amount = (yield from self._mini_bonus(prizes)) if match[0] == BONUS else prizes[0]
        self._purse.pay(PLAYER, amount, "spin")

    def _mini_bonus(self, prizes: tuple[int, ...]) -> Script[int]:
        box = yield from ask_one(PLAYER, "box", Choice(BOXES))
        amounts = self._table.chance.shuffled(f"spin {self._spins}/boxes", prizes)
        boxes = dict(zip(BOXES, amounts, strict=True))
        self._table.tell(BoxOpened(box, boxes))
        return boxes[box]

    def _board(self) -> list[SlotBoard]:
        rules, stops = self._settings, self._machine.reels[-1].total()
        return [
            SlotBoard(self._machine, stops, self._strikes, rules.strikes, rules.target, rules.bonus)
        ]


def _pick_machine(table: Table, machines: tuple[Machine, ...]) -> Machine:
    """Bids count round the machines: 1 is the first. A player whom the host seated made no bid."""
    bid = table.entries.get(PLAYER)
    if bid is None:
        machine = table.chance.choice("machine", machines)
    else:
        machine = machines[(int(bid) - 1) % len(machines)]
    table.tell(MachinePicked(PLAYER, machine.name, bid is not None))
    return machine
