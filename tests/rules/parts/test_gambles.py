import json
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from pydantic import ValidationError

from bot.render.voice import Voice
from rules.engine.asks import Bet, Picks, Wager
from rules.engine.chance import Chance
from rules.engine.codec import dump_asks
from rules.engine.events import Event
from rules.engine.league import Outcome
from rules.engine.show import Show
from rules.parts.gambles import GAMBLES, Paytables, gamble_odds, play_gamble
from rules.parts.gambles.play import GambleDrawn, SquaresPicked
from rules.parts.purse import Paid, Purse
from rules.parts.wagers import BetsPlaced, Limits, SatOut
from tests.rules.shows.rigged import Rigged
from tests.support.paths import ROOT

BETS = json.loads((ROOT / "tests/cases/odds.json").read_text())["bets"]
LIMITS = Limits(750, None, 50)


def gamble(name, drawn=None, funds=3000, without=(), **paytables):
    def script(table, settings):
        purse, pays = Purse(table, funds), Paytables(**paytables)
        yield from play_gamble(table, purse, table.seats, name, LIMITS, pays, "g", without)
        return Outcome((), {})

    stacks = {"g/squares": ()} | ({"g/deck": drawn} if isinstance(drawn, str) else {})
    numbers = [n - 1 for n in drawn] if isinstance(drawn, tuple) else ()
    return Rigged(Show("test", "Test", script), stacks=stacks, numbers=numbers)


def returns(names, paytables=None, without=()):
    found = {}
    for figure in gamble_odds(names, paytables or Paytables(), without):
        found.setdefault(figure.game, {})[figure.name] = str(figure.value)
    return found


def worded(events):
    voice = Voice("net-poker", {"1": "Ann", "2": "Bob", "3": "Cy"}, 1)
    return [voice.event(event.as_json()) for event in events]


def test_returns_equal_those_computed_apart():
    assert returns(BETS) == BETS


def test_every_bet_on_the_wheel_is_fair():
    suits = ("spades", "hearts", "clubs", "diamonds")
    assert returns(["wheel"]) == {"wheel": dict.fromkeys(suits, "0")}


def test_returns_follow_the_hosts_paytable_and_the_sides_on_offer():
    found = returns(["duel-of-the-dice"], Paytables(duel_of_the_dice={"dealer": 2}), ("tie",))
    assert found == {"duel-of-the-dice": {"hostess": "0", "dealer": "575/1296"}}


@pytest.mark.parametrize("name", ["top-card", "triple-play-dice"])
def test_sides_under_one_name_return_the_same(name):
    game = GAMBLES[name]
    for side, bet in game.sides.items():
        assert returns([name], without=game.sides.keys() - {side}) == {name: {bet: BETS[name][bet]}}


def test_weighted_hands_add_up_to_every_hand():
    assert sum(ways for _, ways in GAMBLES["total-up"].device.outcomes()) == comb(52, 5)


@pytest.mark.parametrize("name", GAMBLES)
def test_real_draws_come_as_often_as_the_listed_outcomes_say(name):
    game, chance, draws = GAMBLES[name], Chance(b"seed"), 1000
    backed = game.picks.default(None) if game.picks else list(game.sides)[1]
    seen = Counter(game.judge(backed, game.device.draw(chance, str(n))) for n in range(draws))
    listed = Counter()
    for drawn, ways in game.device.outcomes():
        listed[game.judge(backed, drawn)] += ways
    for row, ways in listed.items():
        assert abs(Fraction(seen[row], draws) - Fraction(ways, listed.total())) < 0.05


@pytest.mark.parametrize(
    ("name", "drawn", "sides", "multiples"),
    [
        ("duel-of-the-dice", (6, 1, 3, 3), "hostess dealer tie", (1, -1, -1)),
        ("duel-of-the-dice", (1, 1, 1, 2), "hostess dealer tie", (-1, 1, -1)),
        ("duel-of-the-dice", (6, 1, 3, 4), "hostess dealer tie", (0, 0, 11)),
        ("over-under", (4, 4), "over under 7", (1, -1, -1)),
        ("over-under", (1, 5), "over under 7", (-1, 1, -1)),
        ("over-under", (3, 4), "over under 7", (-1, -1, 5)),
        ("snowman", "AS", "higher lower 8", (1, -1, -1)),
        ("snowman", "7H", "higher lower 8", (-1, 1, -1)),
        ("snowman", "8D", "higher lower 8", (-1, -1, 12)),
        ("top-card", "QD", "red diamonds queen", (1, 3, 12)),
        ("top-card", "10C", "black clubs 10", (1, 3, 12)),
        ("top-card", "QD", "black hearts king", (-1, -1, -1)),
        ("top-card", "JOKER", "red black jack", (-1, -1, -1)),
        ("total-up", "AS AH AC AD 2S", "6-20 21-30 31-40", (20, -1, -1)),
        ("total-up", "KS 4H 3C 2D AS", "6-20 21-30 31-40", (20, -1, -1)),
        ("total-up", "KS 5H 3C 2D AS", "6-20 21-30 31-40", (-1, 5, -1)),
        ("total-up", "KS QH JC 9D AS", "21-30 31-40 41-50", (-1, 1, -1)),
        ("total-up", "KS QH JC KD QS", "21-30 31-40 41-50", (-1, -1, 3)),
        ("triple-play-dice", (2, 5, 2), "5 2 1", (1, 2, -1)),
        ("triple-play-dice", (6, 6, 6), "6 2 1", (3, -1, -1)),
        ("wheel", (12,), "spades hearts clubs", (1, -1, -1)),
        ("wheel", (13,), "spades hearts clubs", (-1, 3, -1)),
        ("wheel", (22,), "hearts clubs diamonds", (-1, 5, -1)),
        ("wheel", (23,), "hearts clubs diamonds", (-1, -1, 11)),
    ],
)
def test_one_draw_settles_every_bet(name, drawn, sides, multiples):
    game, key = gamble(name, drawn), GAMBLES[name].key
    game.reply({seat: {key: Bet(750, side)} for seat, side in enumerate(sides.split(), 1)})
    assert [paid.change for paid in game.told(Paid)] == [750 * n for n in multiples]
    assert all(text and "None" not in text for text in worded(game.told(Event)[1:]))


@pytest.mark.parametrize(
    ("picks", "change"),
    [((9, 10, 16), -750), ((8, 9, 10), 750), ((1, 8, 9), 2250), ((1, 2, 8), 3750)],
)
def test_sweet_16_pays_by_the_picks_that_stay_lit(picks, change):
    game = gamble("sweet-16")
    assert game.asks[1] == {"squares": Picks(3, 1, 16), "sweet_16": Wager(750, 3000, 50)}
    game.reply({1: {"squares": picks}})
    assert game.last(SquaresPicked).picks[1] == picks
    assert game.last(GambleDrawn).drawn == tuple(range(1, 9))
    assert game.told(Paid)[0].change == change
    assert "[05] [06] [07] [08]\n[__] [__]" in worded(game.told(GambleDrawn))[0]


@pytest.mark.parametrize("name", GAMBLES)
def test_everyone_is_asked_at_once_with_the_paytable_in_view_and_nothing_drawn(name):
    game = gamble(name)
    assert list(game.asks) == [1, 2, 3]
    assert not game.chance.labels and not game.told(BetsPlaced)
    terms = worded(game.game.board)[-1]
    assert all(f"{n}-to-1" in terms for n in GAMBLES[name].paytable(Paytables()).values())
    voice = Voice("net-poker", {}, 1)
    assert all(voice[f"ask_{ask['name']}"](ask) for ask in dump_asks(game.asks[1]))


def test_a_side_can_be_withheld():
    game = gamble("duel-of-the-dice", without=("tie",))
    assert game.asks[1]["duel_of_the_dice"].on == ("hostess", "dealer")
    assert "11-to-1" not in worded(game.game.board)[-1]


def test_the_hosts_paytable_is_what_pays():
    game = gamble("over-under", (3, 4), over_under={"seven": 4})
    game.reply({1: {"over_under": Bet(1000, "7")}})
    assert game.told(Paid)[0].change == 4000


def test_nothing_is_drawn_when_nobody_can_bet():
    game = gamble("snowman", funds=0)
    assert game.outcome and len(game.told(SatOut)) == 3 and not game.told(GambleDrawn)


def test_a_row_left_out_keeps_its_own_games_default():
    assert Paytables(sweet_16={"one_match": 2}).sweet_16.three_matches == 5


@pytest.mark.parametrize("row", [{"eight": 0}, {"eight": 1.5}, {"eight": "12"}, {"nine": 1}])
def test_a_bad_payoff_is_refused(row):
    with pytest.raises(ValidationError):
        Paytables(snowman=row)


SMALL_WHEEL = {"spades": 1, "hearts": 2, "clubs": 3, "diamonds": 4}


@pytest.mark.parametrize(
    ("space", "suit"), [(1, "spades"), (2, "hearts"), (3, "hearts"), (6, "clubs"), (7, "diamonds")]
)
def test_the_hosts_wheel_is_the_one_shown_and_spun(space, suit):
    game = gamble("wheel", (space,), wheel_spaces=SMALL_WHEEL)
    terms = worded(game.game.board)[-1]
    assert terms.startswith("The Wheel has 10 spaces")
    assert terms.endswith("Hearts | 2 | 3-to-1\nClubs | 3 | 5-to-1\nDiamonds | 4 | 11-to-1")
    game.reply()
    assert game.last(GambleDrawn).drawn == (suit,)


def test_returns_follow_the_hosts_wheel():
    found = returns(["wheel"], Paytables(wheel_spaces=SMALL_WHEEL))["wheel"]
    assert found == {"spades": "-4/5", "hearts": "-1/5", "clubs": "4/5", "diamonds": "19/5"}


@pytest.mark.parametrize("spaces", [{"clubs": 0}, {"clubs": 101}, {"stars": 1}])
def test_a_bad_wheel_is_refused(spaces):
    with pytest.raises(ValidationError):
        Paytables(wheel_spaces=spaces)
