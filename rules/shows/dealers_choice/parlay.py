"""Game 1: call card after card. Each win doubles what rides, and a loss costs only the bet."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.api import Bet, Choice, Deck, Event, Script, Seat, ask_one, together
from rules.api.betting import collect_bets, offer_wagers
from rules.api.cards import FULL_DECK, Card, Cards, color, value
from rules.shows.dealers_choice.stage import DealersChoiceStage

RED_OR_BLACK, HIGH_LOW = "red-or-black", "high-low"
CALLS = {RED_OR_BLACK: ("red", "black"), HIGH_LOW: ("higher", "lower")}
STOP = "stop"


@dataclass(frozen=True)
class ParlayCardTurned(Event):
    seat: Seat
    call: str
    card: Card
    previous: Card | None
    """The card that a call of higher or lower was measured against."""
    riding: int
    """Nothing, after a wrong call."""


@dataclass(frozen=True)
class ParlayStopped(Event):
    seat: Seat


@dataclass(frozen=True)
class ParlayRun:
    cards: Cards
    bet: int
    riding: int
    calls_left: int


@dataclass(frozen=True)
class ParlayBoard(Event):
    game: str
    most_cards: int
    runs: dict[Seat, ParlayRun]
    """Of those who are still in. Before the bets, nothing rides."""


def after_call(riding: int, call: str, cards: Sequence[Card]) -> int:
    """What rides once the last of these cards has been turned."""
    if call in CALLS[RED_OR_BLACK]:
        won = color(cards[-1]) == call
    else:
        rise = value(cards[-1]) - value(cards[-2])
        won = rise > 0 if call == "higher" else rise < 0
    return 2 * riding if won else 0


def parlay(stage: DealersChoiceStage) -> Script[None]:
    table, game, rules = stage.table, stage.settings.game_1, stage.settings.parlay
    offers = offer_wagers(table, stage.purse.totals, rules.limits, CALLS[game])
    decks = {seat: table.chance.deck(f"game 1/seat {seat}", FULL_DECK) for seat in offers}
    face_up = 1 if game == HIGH_LOW else 0
    runs = {seat: ParlayRun(deck.draw(face_up), 0, 0, rules.cards) for seat, deck in decks.items()}
    with table.showing(lambda: [ParlayBoard(game, rules.cards, dict(runs))]):
        bets, _ = yield from collect_bets(table, "parlay", offers)
        yield from together({s: _ride(stage, s, bets[s], decks[s], runs) for s in bets})


def _ride(
    stage: DealersChoiceStage, seat: Seat, bet: Bet, deck: Deck[Card], runs: dict[Seat, ParlayRun]
) -> Script[None]:
    game, call, riding, cards = stage.settings.game_1, str(bet.on), bet.stake, runs[seat].cards
    for calls_left in reversed(range(runs[seat].calls_left)):
        previous = cards[-1] if game == HIGH_LOW else None
        cards += deck.draw(1)
        riding = after_call(riding, call, cards)
        stage.table.tell(ParlayCardTurned(seat, call, cards[-1], previous, riding))
        if not (riding and calls_left):
            break
        runs[seat] = ParlayRun(cards, bet.stake, riding, calls_left)
        call = yield from ask_one(seat, "next_call", Choice((STOP, *CALLS[game])))
        if call == STOP:
            stage.table.tell(ParlayStopped(seat))
            break
    del runs[seat]
    stage.purse.pay(seat, riding - bet.stake, "parlay")
