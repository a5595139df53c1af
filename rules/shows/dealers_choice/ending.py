"""The most chips wins, after any tie-break, and chips turn into cash by place."""

from dataclasses import dataclass
from itertools import count

from rules.api import Event, Script, Seat, Table
from rules.api.cards import FULL_DECK, Card, value
from rules.shows.dealers_choice.pools import game_4
from rules.shows.dealers_choice.stage import DealersChoiceStage


@dataclass(frozen=True)
class LeadTied(Event):
    headline = True
    seats: tuple[Seat, ...]
    replays_left: int
    chasers: tuple[Seat, ...]
    """Those who sit out, but have chips to win with."""


@dataclass(frozen=True)
class TieCardsDrawn(Event):
    headline = True
    cards: dict[Seat, Card]
    highest: tuple[Seat, ...]


@dataclass(frozen=True)
class Placing:
    seat: Seat
    place: int
    chips: int
    rate: int
    cash: int


@dataclass(frozen=True)
class ChipsCashed(Event):
    headline = True
    winner: Seat | None
    placings: tuple[Placing, ...]


def find_winner(stage: DealersChoiceStage, game: str) -> Script[Seat | None]:
    """Each replay of Game 4 is for whoever then shares the lead, even one who sat out the last."""
    replays = stage.settings.replays
    for played in range(replays + 1):
        solvent = [seat for seat in stage.table.seats if stage.purse[seat]]
        leaders = stage.purse.leaders(solvent)
        if len(leaders) < 2:
            return leaders[0] if leaders else None
        chasers = tuple(seat for seat in solvent if seat not in leaders)
        stage.table.tell(LeadTied(leaders, replays - played, chasers))
        if played < replays:
            replay = game_4(stage, game, leaders, f"replay {played + 1}")
            yield from stage.segment("replay", replay, played + 1)
    return _high_card(stage.table, leaders)


def _high_card(table: Table, seats: tuple[Seat, ...]) -> Seat:
    draws = count(1)
    while len(seats) > 1:
        deck = table.chance.deck(f"high card {next(draws)}", FULL_DECK)
        cards = dict(zip(seats, deck.draw(len(seats)), strict=True))
        best = max(map(value, cards.values()))
        seats = tuple(seat for seat, card in cards.items() if value(card) == best)
        table.tell(TieCardsDrawn(cards, seats))
    return seats[0]


def cash_in(stage: DealersChoiceStage, winner: Seat | None) -> dict[Seat, int]:
    """Players with equal chips share the better place, but the winner is alone in first."""
    chips = stage.purse.totals
    placings = []
    for seat in chips:
        rivals = chips.keys() - {seat}
        ahead = sum(rival == winner or chips[rival] > chips[seat] for rival in rivals)
        rate = stage.settings.cash_per_chip[ahead]
        placings.append(Placing(seat, ahead + 1, chips[seat], rate, chips[seat] * rate))
    stage.table.tell(ChipsCashed(winner, tuple(sorted(placings, key=lambda each: each.place))))
    return {each.seat: each.cash for each in placings}
