"""What Net Poker's audience games share: an auction for one seat, and a pot that can be lost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.engine.casting import LowestUniqueBid
from rules.engine.events import Event, Seat
from rules.engine.league import Outcome
from rules.engine.script import Script
from rules.engine.show import Amount, Figure, Positive, Settings, Show
from rules.engine.table import Table
from rules.parts.purse import Purse

PLAYER: Seat = 1
_USUAL_HIGHEST_BID = 100
Ending = Literal["stopped", "bust", "bonus"]


class AudienceSettings(Settings):
    highest_bid: Annotated[Positive, Field(ge=2)] = _USUAL_HIGHEST_BID
    bonus: Amount = 24_000

    def highest_bid_for(self, bidders: int) -> int:
        """Two numbers or more for each, unless the host chose the range."""
        highest = self.highest_bid
        while self.highest_bid == _USUAL_HIGHEST_BID and highest < 2 * bidders:
            highest *= 10
        return highest


@dataclass(frozen=True)
class AudienceGameEnded(Event):
    headline = True
    seat: Seat
    ending: Ending
    pot: int
    """What play had built up, before it was lost or the bonus was added."""
    winnings: int


def audience_game(
    name: str,
    title: str,
    play: Callable[[Table, Any, Purse], Script[Ending]],
    settings: type[AudienceSettings],
    odds: Callable[[Any], Iterable[Figure]],
) -> Show:
    """`play` builds up the player's pot in the purse, and says how it ended."""

    def script(table: Table, chosen: AudienceSettings) -> Script[Outcome]:
        purse = Purse(table)
        ending = yield from play(table, chosen, purse)
        pot = purse[PLAYER]
        if change := {"stopped": 0, "bust": -pot, "bonus": chosen.bonus}[ending]:
            purse.pay(PLAYER, change, ending)
        won = purse[PLAYER]
        table.tell(AudienceGameEnded(PLAYER, ending, pot, won))
        return Outcome((PLAYER,) if won else (), {PLAYER: won})

    return Show(
        name,
        title,
        script,
        settings,
        fewest_seats=1,
        most_seats=1,
        casting=lambda chosen: LowestUniqueBid(1, chosen.highest_bid),
        odds=odds,
    )
