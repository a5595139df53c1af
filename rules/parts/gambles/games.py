"""The Big Risk's seven games of chance, and the wheel of Dealer's Choice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.engine.asks import Picks
from rules.parts.blackjack.hands import points
from rules.parts.cards import COLORS, FULL_DECK, JOKER, RANKS, Card, color, rank, suit, value
from rules.parts.gambles.devices import FACES, Dice, Lights, Spinner, TopCards
from rules.parts.gambles.gamble import LOSE, PUSH, Gamble
from rules.parts.gambles.paytables import Paytables, WheelSpaces

DUEL = {"hostess": "hostess", "dealer": "dealer", "tie": "tie"}
OVER_UNDER = {"over": "over", "under": "under", "7": "seven"}
SNOWMAN = {"higher": "higher", "lower": "lower", "8": "eight"}
BY_MATCHES = (LOSE, "one_match", "two_matches", "three_matches")
SQUARES = 16
SUIT_NAMES = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
RANK_NAMES = {r: r for r in RANKS} | {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
TOP_CARD = (
    dict.fromkeys(COLORS.values(), "color")
    | dict.fromkeys(SUIT_NAMES.values(), "suit")
    | dict.fromkeys(RANK_NAMES.values(), "rank")
)
TOTALS = {
    "6-20": range(6, 21),
    "21-30": range(21, 31),
    "31-40": range(31, 41),
    "41-50": range(41, 51),
}
WHEEL = dict(WheelSpaces())


def _compared(number: int, mark: int, sides: Sequence[str]) -> str:
    above, below, equal = sides
    return above if number > mark else below if number < mark else equal


def _duel_of_the_dice(side: str, dice: Sequence[int]) -> str:
    winner = _compared(sum(dice[:2]), sum(dice[2:]), tuple(DUEL))
    return side if side == winner else PUSH if winner == "tie" else LOSE


def _over_under(side: str, dice: Sequence[int]) -> str:
    return OVER_UNDER[side] if side == _compared(sum(dice), 7, tuple(OVER_UNDER)) else LOSE


def _snowman(side: str, cards: Sequence[Card]) -> str:
    return SNOWMAN[side] if side == _compared(value(cards[0]), 8, tuple(SNOWMAN)) else LOSE


def _sweet_16(picks: Sequence[int], lit: Sequence[int]) -> str:
    return BY_MATCHES[sum(pick in lit for pick in picks)]


def _top_card(side: str, cards: Sequence[Card]) -> str:
    (card,) = cards
    if card == JOKER:
        return LOSE
    winning = (color(card), SUIT_NAMES[suit(card)], RANK_NAMES[rank(card)])
    return TOP_CARD[side] if side in winning else LOSE


def _pips(cards: Sequence[Card]) -> int:
    return sum(map(points, cards))


def _total_up(side: str, cards: Sequence[Card]) -> str:
    return f"up_to_{TOTALS[side][-1]}" if _pips(cards) in TOTALS[side] else LOSE


def _triple_play(side: str, dice: Sequence[int]) -> str:
    return BY_MATCHES[dice.count(int(side))]


def _wheel(side: str, spaces: Sequence[str]) -> str:
    return side if side in spaces else LOSE


_GAMES: tuple[Gamble[Any], ...] = (
    Gamble("duel-of-the-dice", Dice(4), _duel_of_the_dice, DUEL),
    Gamble("over-under", Dice(2), _over_under, OVER_UNDER, total=sum),
    Gamble("snowman", TopCards(FULL_DECK), _snowman, SNOWMAN),
    Gamble("sweet-16", Lights(SQUARES, lit=8), _sweet_16, {}, picks=Picks(3, 1, SQUARES)),
    Gamble("top-card", TopCards((*FULL_DECK, JOKER, JOKER)), _top_card, TOP_CARD),
    Gamble(
        "total-up", TopCards(FULL_DECK, 5, points), _total_up, {t: t for t in TOTALS}, total=_pips
    ),
    Gamble("triple-play-dice", Dice(3), _triple_play, {str(face): "any" for face in FACES}),
    Gamble("wheel", Spinner(WHEEL), _wheel, {side: side for side in WHEEL}),
)
GAMBLES = {game.name: game for game in _GAMES}


def as_set_up(name: str, paytables: Paytables) -> Gamble[Any]:
    """The game as the host has it. Only the wheel's device can be changed."""
    if name == "wheel":
        return replace(GAMBLES[name], device=Spinner(dict(paytables.wheel_spaces)))
    return GAMBLES[name]
