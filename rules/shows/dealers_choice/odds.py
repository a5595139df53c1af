"""Exact figures for each bet that involves no later decision, and one roll of the Bonus Dice."""

from collections.abc import Iterator
from itertools import permutations, product

from rules.api.betting import Figure, average
from rules.api.cards import FULL_DECK, RANK_VALUES, Cards, rank
from rules.api.casino import GAMBLES, gamble_odds
from rules.shows.dealers_choice.bonus_dice import SPADE, after_roll, dice
from rules.shows.dealers_choice.parlay import CALLS, HIGH_LOW, RED_OR_BLACK, after_call
from rules.shows.dealers_choice.settings import DealersChoiceSettings
from rules.shows.dealers_choice.triple_play import high_card_net


def odds(settings: DealersChoiceSettings) -> Iterator[Figure]:
    pairs = list(permutations(FULL_DECK, 2))
    for call in CALLS[RED_OR_BLACK]:
        yield _first_call(RED_OR_BLACK, call, call, [(card,) for card in FULL_DECK])
    for face_up, call in product(RANK_VALUES, CALLS[HIGH_LOW]):
        deals: list[Cards] = [pair for pair in pairs if rank(pair[0]) == face_up]
        yield _first_call(HIGH_LOW, f"{call} than {face_up}", call, deals)

    in_play = (settings.game_2, settings.game_4, *settings.game_2_pool, *settings.game_4_pool)
    gambles = [name for name in GAMBLES if name in in_play]
    yield from gamble_odds(gambles, settings.paytables, settings.barred_sides)

    nets = [(high_card_net(card, house, settings.triple_play), 1) for card, house in pairs]
    yield Figure("triple-play", "high card", average(nets, int))

    rolls = [(sides, 1) for sides in product(*dice(settings.bonus_dice))]
    yield Figure("bonus-dice", "spade", average(rolls, lambda sides: SPADE in sides), "chance")
    yield Figure("bonus-dice", "one roll", average(rolls, lambda s: after_roll(0, s)), "mean")


def _first_call(game: str, name: str, call: str, deals: list[Cards]) -> Figure:
    """For a player who stops after the first card."""
    nets = [(after_call(1, call, cards) - 1, 1) for cards in deals]
    return Figure(game, name, average(nets, int))
