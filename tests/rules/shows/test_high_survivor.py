"""Everyone calls spades, the dealer included. A stack is each player's card, then the dealer's."""

from random import Random

import pytest
from pydantic import ValidationError

from bot.simulate.rehearsal.playout import Playout
from rules.engine.league import Career, Outcome
from rules.parts import high_survivor as part
from rules.parts.purse import Paid, Purse
from rules.parts.table_game import TableClosed
from rules.parts.wagers import SatOut
from rules.shows.high_survivor import HIGH_SURVIVOR, SurvivorSettings
from tests.rules.shows.rigged import Rigged

ALL_MISS = "2H 3H 4H 5H"


def table(*stacks, seats=3, script=None, **settings):
    decks = {f"deal/{number}/deck": stack for number, stack in enumerate(stacks, 1)}
    settings = {"deals": len(stacks), **settings}
    careers = [Career()] * seats
    return Rigged(HIGH_SURVIVOR, script, decks, careers, [0] * len(stacks), settings=settings)


def played(*stacks, **options):
    game = table(*stacks, **options)
    while not game.outcome:
        game.reply()
    return game


def gains(game):
    return [total - 1000 for total in game.last(TableClosed).totals.values()]


def taxes(game):
    return [event.tax for event in game.told(part.SurvivorTaxed)]


def verdicts(game):
    return [(event.verdict, event.jackpot) for event in game.told(part.SurvivorDecided)]


@pytest.mark.parametrize(
    ("stack", "verdict", "taxed", "gained"),
    [
        pytest.param("2S AH KH QH", ("won", 100), [], [100, -50, -50], id="a lone survivor"),
        pytest.param("KS AS 2H QH", ("won", 50), [], [0, 50, -50], id="aces are high"),
        pytest.param("2S 3S 4S QH", ("won", 0), [], [0, 0, 0], id="an empty jackpot"),
        pytest.param(ALL_MISS, ("no_survivor", 150), [], [-50] * 3, id="no survivor"),
        pytest.param("KS 2H 3H QS", ("won", 95), [5], [95, -50, -50], id="tax comes first"),
        pytest.param("QS 2S 3H KS", ("dealer_high", 48), [2], [0, 0, -50], id="dealer is high"),
        pytest.param("2H 3H 4H 2S", ("dealer_high", 135), [15], [-50] * 3, id="dealer alone"),
    ],
)
def test_a_deal_for_three(stack, verdict, taxed, gained):
    game = played(stack)
    assert (verdicts(game), taxes(game), gains(game)) == ([verdict], taxed, gained)


@pytest.mark.parametrize(
    ("stack", "verdict", "taxed"),
    [
        pytest.param("KH KS 2D 3D", ("tie", 50), [], id="two players"),
        pytest.param("KH 2S 2D KS", ("tie", 48), [2], id="a player and the dealer"),
        pytest.param("KH KS AS 3D", ("won", 0), [], id="below the highest"),
    ],
)
def test_a_tie_for_highest_carries_the_jackpot_over(stack, verdict, taxed):
    game = table(stack)
    game.reply({1: {"survivor_suit": "hearts"}})
    assert (verdicts(game), taxes(game)) == ([verdict], taxed)


def test_the_jackpot_grows_until_it_is_won_and_the_house_keeps_the_last():
    game = played(ALL_MISS, "2H 3H 4H 2S", "2H 3S 4H 5H", ALL_MISS)
    assert [jackpot for _, jackpot in verdicts(game)] == [150, 270, 370, 150]
    assert game.told(part.SurvivorJackpotLeft) == [part.SurvivorJackpotLeft(150)]
    assert (gains(game), game.outcome.winners) == ([-200, 220, -200], (2,))


@pytest.mark.parametrize(
    ("stack", "verdict", "gained"),
    [
        ("2H AS", ("dealer_won", 150), -100),
        ("2H AD", ("no_survivor", 200), -100),
        ("2S AD", ("won", 150), 100),
        ("AS KS", ("won", 100), 50),
        ("KS AS", ("dealer_won", 100), -50),
    ],
)
def test_against_one_player_the_dealer_antes_and_takes_no_tax(stack, verdict, gained):
    game = played("2H 3H", stack, seats=1)
    assert verdicts(game) == [("no_survivor", 100), verdict]
    assert (taxes(game), gains(game)) == ([], [gained])


def test_against_one_player_the_dealer_wins_a_tie():
    game = table("2H 3H", "KH KS", seats=1)
    game.reply()
    game.move("hearts")
    assert verdicts(game)[-1] == ("dealer_won", 100)
    assert not game.told(part.SurvivorJackpotLeft)


def test_a_player_below_the_ante_sits_out_and_leaves_the_other_one_on_one():
    game = played("2S 3H 4H", "2S 3H", seats=2, starting_chips=99)
    assert game.told(SatOut) == [SatOut(2)]
    assert game.last(TableClosed).totals == {1: 199, 2: 49}


def test_where_deals_may_be_skipped_silence_skips_and_the_jackpot_waits():
    def script(table, settings):
        purse = Purse(table, 100)
        yield from part.high_survivor(table, purse, table.seats, settings, 3, "deal", may_skip=True)
        return Outcome((), {})

    game = table("2H 3H 4H", "", "2S 3H", script=script, ante=15)
    game.reply({seat: {"survivor_suit": "spades"} for seat in (1, 2)})
    game.reply()
    game.reply({3: {"survivor_suit": "spades"}})
    assert verdicts(game) == [("no_survivor", 30), ("no_players", 30), ("won", 45)]
    assert [event.seats for event in game.told(part.SurvivorSkipped)] == [(3,), (1, 2, 3), (1, 2)]
    assert game.last(Paid) == Paid(3, 45, 145, "survivor_jackpot")


def test_the_taxes_are_settings():
    game = played("KS 2H 3H QS", "2H 3H 4H 2S", tax_percent=20, lone_dealer_tax_percent=100)
    assert (taxes(game), verdicts(game)) == ([20, 150], [("won", 80), ("dealer_high", 0)])


def house_gain(event):
    match event:
        case part.SurvivorTaxed(tax=chips) | part.SurvivorJackpotLeft(jackpot=chips):
            return chips
        case part.SurvivorDecided(verdict="dealer_won", jackpot=chips):
            return chips
        case part.SurvivorDealerAnted(ante=chips):
            return -chips
    return 0


def test_what_the_players_lose_the_house_is_said_to_take():
    tables = set()
    for seed in range(100):
        events = [told.event for told in Playout(HIGH_SURVIVOR, Random(seed)).finish().game.told]
        totals = events[-1].totals
        tables.add(len(totals))
        assert sum(totals.values()) + sum(map(house_gain, events)) == 1000 * len(totals)
    assert tables == set(range(1, 8))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ante": 0}, "greater than or equal to 1"),
        ({"ante": 1001}, "at least 1001 chips"),
        ({"tax_percent": 101}, "less than or equal to 100"),
        ({"lone_dealer_tax_percent": 2.5}, "valid integer"),
        ({"deals": 101}, "less than or equal to 100"),
    ],
)
def test_a_bad_setting_is_refused(settings, message):
    with pytest.raises(ValidationError, match=message):
        SurvivorSettings(**settings)
