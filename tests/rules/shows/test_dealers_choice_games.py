"""The quizzes, Game 1, and the pools of Games 2 and 4."""

from itertools import pairwise, permutations
from random import Random

import pytest

from bot.simulate.rehearsal.playout import Playout
from rules.engine.asks import Bet, Wager
from rules.engine.league import Career
from rules.engine.log import Start
from rules.parts.gambles.play import GambleOpened
from rules.parts.purse import Tally
from rules.parts.wagers import BetsPlaced, SatOut
from rules.shows.dealers_choice import DEALERS_CHOICE
from rules.shows.dealers_choice.parlay import ParlayCardTurned, parlay
from rules.shows.dealers_choice.pools import game_2, game_4
from rules.shows.dealers_choice.quizzes import quiz_round
from tests.rules.shows.dealers_choice_scenes import chips, scene
from tests.rules.shows.rigged import Rigged, right, wrong

ANSWERS = {
    1: {"q1": right(), "q2": right(), "q3": right()},
    2: {"q1": right(), "q2": wrong(), "q3": right()},
}
CHANCE = {"duel-of-the-dice", "over-under", "snowman", "top-card", "triple-play-dice", "wheel"}


def test_the_quiz_gives_everyone_their_own_questions_and_pays_a_sweep():
    game = Rigged(DEALERS_CHOICE)
    assert len({ask.text for named in game.asks.values() for ask in named.values()}) == 9
    game.reply(ANSWERS)
    assert game.last(Tally).totals == {1: 150, 2: 120, 3: 100}


def sets_by_seat(seed, revision):
    playout = Playout(DEALERS_CHOICE, Random(seed), start=Start((Career(),) * 3, revision))
    asks = next(playout.steps()).asks
    drawn = [question.text for question in playout.log[1].questions]
    sets = [drawn[first::3] for first in range(3)]
    return tuple(sets.index([ask.text for ask in asks[seat].values()]) for seat in (1, 2, 3))


def test_a_blind_draw_gives_out_the_sets_but_in_the_first_revision():
    drawn = {sets_by_seat(seed, DEALERS_CHOICE.revision) for seed in range(40)}
    assert drawn == set(permutations(range(3)))
    assert {sets_by_seat(seed, 1) for seed in range(10)} == {(0, 1, 2)}


def test_the_word_game_pays_25_a_word_and_25_for_a_sweep():
    game = scene(lambda stage: quiz_round(stage, "word", stage.settings.word_game))
    game.reply(ANSWERS)
    assert chips(game) == (200, 150, 100)


def test_the_running_order():
    game = Rigged(DEALERS_CHOICE, settings={"replays": 0})
    while not game.outcome:
        game.reply()
    order = [tally.number or tally.after for tally in game.told(Tally)]
    assert order == ["quiz", 1, 2, "word_game", 3, 4]
    assert [(need.kind, need.count) for need in game.needs] == [("choice", 9), ("word", 9)]


def lone_parlay(cards, first, *calls, **settings):
    game = scene(parlay, (100, 0, 0), stacks={"game 1/seat 1": cards}, settings=settings)
    for move in (Bet(10, first), *calls):
        game.move(move)
    assert game.game.waiting is None
    return chips(game)[0] - 100


@pytest.mark.parametrize(
    ("calls", "net"),
    [
        (("red", "black", "red", "black"), 150),
        (("red", "stop"), 10),
        (("red", "black", "red", "stop"), 70),
        (("black",), -10),
        (("red", "black", "red", "red"), -10),
    ],
)
def test_red_or_black_doubles_on_each_win_and_a_loss_costs_the_bet(calls, net):
    assert lone_parlay("2H 3S 4D 5C", *calls) == net


@pytest.mark.parametrize(
    ("cards", "calls", "net"),
    [
        ("KS AS 5H 6H 2C", ("higher", "lower", "higher", "lower"), 150),
        ("8S 8H", ("higher",), -10),
        ("8S 8H", ("lower",), -10),
        ("2S AS", ("lower",), -10),
        ("2S KS 9H", ("higher", "higher"), -10),
    ],
)
def test_high_low_measures_against_the_last_card(cards, calls, net):
    assert lone_parlay(cards, *calls, game_1="high-low") == net


def test_the_host_may_announce_another_number_of_cards():
    assert lone_parlay("2H 3H", "red", "red", parlay={"cards": 2}) == 30


def test_high_lows_first_card_is_on_the_board_for_the_bet():
    game = scene(parlay, stacks={"game 1/seat 2": "QD"}, settings={"game_1": "high-low"})
    assert game.game.board[-1].runs[2].cards == ("QD",)


def test_parlays_run_side_by_side_on_their_own_decks_and_stop_by_default():
    game = scene(parlay, stacks={f"game 1/seat {seat}": "2H" for seat in (1, 2, 3)})
    game.reply({1: {"parlay": Bet(25, "red")}, 2: {"parlay": Bet(20, "black")}})
    assert [turned.card for turned in game.told(ParlayCardTurned)] == ["2H"] * 3
    assert list(game.asks) == list(game.game.board[-1].runs) == [1, 3]
    game.reply()
    assert chips(game) == (125, 80, 105)


def test_game_1s_bets_are_capped_by_the_limit_and_the_purse():
    game = scene(parlay, (100, 12, 4))
    calls = ("red", "black")
    assert game.asks == {
        1: {"parlay": Wager(5, 25, 5, calls)},
        2: {"parlay": Wager(5, 10, 5, calls)},
    }
    assert game.told(SatOut) == [SatOut(3)]


def test_game_2s_limit_is_50_and_the_duel_has_no_tie_bet():
    game = scene(lambda stage: game_2(stage, "duel-of-the-dice"))
    assert game.asks[1] == {"duel_of_the_dice": Wager(5, 50, 5, ("hostess", "dealer"))}


def test_top_ups_two_wagers_fit_within_the_limit_and_the_purse():
    game = scene(lambda stage: game_2(stage, "top-up-blackjack"), (100, 30, 14))
    wagers = {seat: named["top_up_wager"] for seat, named in game.asks.items()}
    assert wagers == {1: Wager(10, 30, 10), 2: Wager(10, 20, 10)}


def test_high_survivor_is_three_deals_at_15_that_may_be_skipped():
    game = scene(
        lambda stage: game_2(stage, "high-survivor"),
        stacks={"game 2/1/deck": "2H"},
        settings={"high_survivor": {"tax_percent": 6}},
    )
    game.reply({1: {"survivor_suit": "spades"}})
    game.reply()
    game.reply()
    assert (game.game.waiting, chips(game)) == (None, (85, 100, 100))


def test_game_4_allows_all_in_with_any_chips_and_shows_no_bet_early():
    game = scene(lambda stage: game_4(stage, "wheel", (1, 2, 3), "4"), (203, 3, 0), numbers=[23])
    assert {seat: (ask["wheel"].low, ask["wheel"].high) for seat, ask in game.asks.items()} == {
        1: (5, 203),
        2: (3, 3),
    }
    assert not game.told(BetsPlaced)
    game.reply({1: {"wheel": Bet(203, "spades")}, 2: {"wheel": Bet(3, "diamonds")}})
    assert chips(game) == (0, 36, 0)


def season(episodes, **settings):
    """Each episode's games, with every outcome carried to the next."""
    games = [{}]
    for seed in range(episodes):
        start = Start((Career(),) * 3, settings=settings, carried=games[-1])
        games.append(
            Playout(DEALERS_CHOICE, Random(seed), start=start).finish().game.outcome.carried
        )
    return [(each["game_2"], each["game_4"]) for each in games[1:]]


def test_drawn_games_cover_their_pools_and_never_repeat_the_last_episodes():
    games = season(60)
    assert all(len({*last, *now}) == 4 for last, now in pairwise(games))
    assert {second for second, _ in games} == CHANCE | {"top-up-blackjack", "high-survivor"}
    assert {fourth for _, fourth in games} == CHANCE


def test_a_small_pool_still_changes_each_episode():
    pool = ["wheel", "snowman"]
    for last, now in pairwise(season(6, game_2_pool=pool, game_4_pool=pool)):
        assert now == last[::-1] != last


def test_a_pool_of_one_repeats():
    assert season(2, game_2_pool=["wheel"], game_4_pool=["wheel"]) == [("wheel", "wheel")] * 2


def test_a_named_game_stands_and_is_not_drawn_as_well():
    games = season(1, game_4="wheel", game_2_pool=["wheel", "snowman"])
    assert games == [("snowman", "wheel")]


def test_the_host_may_name_a_game_from_outside_the_pool():
    game = Rigged(DEALERS_CHOICE, settings={"game_2": "sweet-16"}, carried={"game_2": "sweet-16"})
    while not game.told(GambleOpened):
        game.reply()
    assert game.last(GambleOpened).game == "sweet_16"
