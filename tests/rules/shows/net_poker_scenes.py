"""Net Poker's rounds, each set up to start by itself."""

from itertools import chain

from rules.engine.league import Career
from rules.shows.net_poker import NET_POKER
from rules.shows.net_poker.deuces_wild import OUTLAW, deuces_wild
from rules.shows.net_poker.pair_rounds import five_card_poker, joker_poker
from rules.shows.net_poker.stage import NetPokerStage, RoundWon
from rules.shows.net_poker.video_poker import video_poker
from tests.rules.shows.rigged import Rigged

NOTHING = "9S 10S JH QH AC"
ROYAL = "10H JH QH KH AH"


def careers(streak=0, **first):
    return (Career(streak=streak, **first), Career(), Career())


def scene(round, *seats, **options):
    """Its `outcome` is what the round returns, and `stage` has the winnings."""
    stages = []

    def script(table, settings):
        stages.append(NetPokerStage(table, settings))
        return round(stages[0], *seats)

    game = Rigged(NET_POKER, script, **options)
    game.stage = stages[0]
    return game


def screens(hands=(NOTHING,) * 3):
    return {f"round 1/screen of seat {seat}": hand for seat, hand in enumerate(hands, 1)}


def round_one(hands=(NOTHING,) * 3, stacks=None, **options):
    return scene(video_poker, stacks=screens(hands) | (stacks or {}), **options)


def pairs(first, second):
    """A deck that gives these hands if the first player takes the first card of every pair."""
    return " ".join(chain(*zip(first.split(), second.split(), strict=True)))


def duel(round=2, deck="", stacks=None, cut=0, **options):
    """Seat 1 has cut, and plays seat 2."""
    stacks = {f"round {round}/deck": deck} | (stacks or {})
    game = scene({2: five_card_poker, 3: joker_poker}[round], 1, 2, stacks=stacks, **options)
    game.move(cut)
    return game


def rows(found):
    """Stacks the rows so that each one's first number hides a deuce (D) or an outlaw (O)."""
    deuces = ("2S", "2H", "2C", "2D")
    return {
        f"bonus/row {row}": deuce if mark == "D" else OUTLAW
        for row, (mark, deuce) in enumerate(zip(found, deuces, strict=True), 1)
    }


def bonus_stacks(found, draws=""):
    """Default moves find these in the rows, and then draw these cards."""
    unpicked = " ".join(["9D", "10D", "JD", "QD", "KD"][: len(draws.split())])
    return rows(found) | {"bonus/deck": pairs(draws, unpicked)}


def bonus_game(found, draws="", **options):
    return finish(scene(deuces_wild, 1, stacks=bonus_stacks(found, draws), **options))


def episode(winner=1, found="OOOO", draws=NOTHING, stacks=None, **options):
    """The winner sweeps Rounds 1 and 3, and the lower seat of the others sweeps Round 2.

    Every prize letter hides the smallest amount.
    """
    deck = pairs("AS AH 9C 10C JD", "KS KH 9D 10D QC")
    plain = {"round 2/deck": deck, "round 3/deck": deck}
    prizes = {f"round {round}/prizes": () for round in (1, 2, 3)}
    stacks = screens() | plain | prizes | bonus_stacks(found, draws) | (stacks or {})
    game = Rigged(NET_POKER, stacks=stacks, **options)
    for seat in (winner, min({1, 2, 3} - {winner}), winner):
        game.sweep_until(RoundWon, seat)
    return finish(game)


def finish(game):
    while game.game.waiting:
        game.reply()
    return game
