"""One game of chance: secret wagers from everyone at once, then one draw for all."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.engine.events import Event, Seat
from rules.engine.script import Script
from rules.engine.table import Table
from rules.parts.gambles.devices import Spinner
from rules.parts.gambles.games import as_set_up
from rules.parts.gambles.paytables import Paytables
from rules.parts.purse import Purse
from rules.parts.wagers import Limits, collect_bets, offer_wagers


@dataclass(frozen=True)
class GambleOpened(Event):
    game: str


@dataclass(frozen=True)
class GambleTerms(Event):
    """For the board."""

    game: str
    sides: tuple[str, ...]
    paytable: dict[str, int]
    spaces: dict[str, int]
    """Empty but for the wheel."""


@dataclass(frozen=True)
class SquaresPicked(Event):
    picks: dict[Seat, tuple[int, ...]]


@dataclass(frozen=True)
class GambleDrawn(Event):
    headline = True
    game: str
    drawn: tuple[int | str, ...]
    total: int | None


def play_gamble(
    table: Table,
    purse: Purse,
    seats: Iterable[Seat],
    name: str,
    limits: Limits,
    paytables: Paytables,
    label: str,
    without: Collection[str] = (),
) -> Script[None]:
    """`label` prefixes its chance labels, and `without` names sides that are not offered."""
    gamble = as_set_up(name, paytables)
    sides, paytable = gamble.offered(without), gamble.paytable(paytables)
    table.tell(GambleOpened(gamble.key))
    offers = offer_wagers(table, {seat: purse[seat] for seat in seats}, limits, sides)
    if not offers:
        return
    beside = {"squares": gamble.picks} if gamble.picks else {}
    spaces = dict(gamble.device.spaces) if isinstance(gamble.device, Spinner) else {}
    with table.showing(lambda: [GambleTerms(gamble.key, sides, paytable, spaces)]):
        bets, replies = yield from collect_bets(table, gamble.key, offers, beside)
    picks = {seat: replies.move(seat, "squares") for seat in bets if beside}
    if picks:
        table.tell(SquaresPicked(picks))
    drawn = gamble.device.draw(table.chance, label)
    table.tell(GambleDrawn(gamble.key, drawn, gamble.total(drawn) if gamble.total else None))
    for seat, bet in bets.items():
        net = gamble.net(paytable, picks.get(seat, bet.on), drawn)
        purse.pay(seat, bet.stake * net, gamble.key)
