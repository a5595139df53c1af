"""Chips and money add up, in seeded random playouts of each registered show."""

from collections import Counter
from random import Random

import pytest

from bot.render.voice import Voice
from bot.simulate.rehearsal.playout import Playout
from rules.engine.asks import Wager
from rules.engine.codec import dump_asks
from rules.parts.purse import Balances, Paid
from tests.support.paces import every_show_and_pace, seeds

pytestmark = every_show_and_pace
PURSE_HOLDS_MONEY = ("big-risk", "video-slot", "poker-dice")
PRIZES = ("prize_won", "consolation_paid", "grand_bonus_won", "jackpot_won", "bonus_hand_paid")


def announced_money(show, event):
    """Who was told that they won how much CY$, or how many points."""
    if event.kind in PRIZES:
        return [(event.seat, event.amount)]
    if event.kind == "car_won":
        return [(event.seat, event.worth)]
    if event.kind == "chips_cashed":
        return [(placing.seat, placing.cash) for placing in event.placings]
    if event.kind == "bonus_dice_ended" and event.ending != "spade":
        return [(event.seat, event.bank)]
    if event.kind == "quiz_place":
        return [(event.seat, event.score)]
    if isinstance(event, Paid) and show.name in PURSE_HOLDS_MONEY:
        return [(event.seat, event.change)]
    return []


@pytest.mark.parametrize("silence", [0, 0.5])
def test_the_winnings_are_the_sum_of_what_was_announced(show, pace, silence, share):
    for seed in share(seeds(pace, 40)):
        game, money = Playout(show, Random(seed), silence, pace=pace).finish().game, Counter()
        for told in game.told:
            for seat, amount in announced_money(show, told.event):
                money[seat] += amount
        assert money == Counter(game.outcome.winnings)
        assert all(type(won) is int and won >= 0 for won in game.outcome.winnings.values())


def test_every_balance_follows_from_the_payments_and_none_goes_below_zero(show, pace, share):
    for seed in share(seeds(pace, 40)):
        playout = Playout(show, Random(seed), pace=pace)
        totals = {}
        for event in (told.event for told in playout.finish().game.told):
            if isinstance(event, Paid):
                assert (
                    totals.get(event.seat, event.total - event.change) + event.change == event.total
                )
                assert type(event.total) is int
                assert event.total >= 0
                totals[event.seat] = event.total
            elif isinstance(event, Balances):
                assert event.totals | totals == event.totals


def test_nobody_is_offered_a_bet_that_they_cannot_cover(show, pace, share):
    for seed in share(seeds(pace, 40)):
        playout = Playout(show, Random(seed), pace=pace)
        for step in playout.steps():
            for seat, asks in step.asks.items():
                for wager in (ask for ask in asks.values() if isinstance(ask, Wager)):
                    [board] = [e for e in playout.game.board if isinstance(e, Balances)]
                    assert 0 < wager.low <= wager.high <= board.totals[seat]


def test_everything_has_its_wording(show, pace, share):
    voice = Voice(show.name, {str(seat): f"Player {seat}" for seat in range(1, 13)}, 1)
    assert voice["about"]()
    for seed in share(range(8)):
        playout, events = Playout(show, Random(seed), seed / 10, pace=pace), []
        for step in playout.steps():
            events += playout.game.board
            assert all(voice["asks"](dump_asks(asks)) for asks in step.asks.values())
        for event in (*events, *(told.event for told in playout.game.told)):
            assert "None" not in voice.event(event.as_json()).split()
