from random import Random

import pytest

from bot.render.voice import Voice
from bot.simulate.rehearsal.playout import Playout
from rules.engine.codec import dump, dump_asks
from rules.engine.events import Event
from rules.parts.poker import best_hand
from rules.shows.net_poker import NET_POKER
from rules.shows.net_poker.points_run import PointsRunBoard
from rules.shows.net_poker.video_screen import SharedScreenBoard
from tests.rules.shows.net_poker_scenes import NOTHING, ROYAL, careers, episode, pairs, screens
from tests.rules.shows.rigged import Rigged, wrong

NAMES = {"1": "Ann", "2": "Bob", "3": "Cy"}
OURS = ("rules.shows.net_poker.", "rules.parts.tossups", "rules.parts.themes")


def voice(me=None):
    return Voice("net-poker", NAMES, me)


def worded(voice, event):
    return voice.event(event.as_json())


@pytest.fixture(scope="module")
def sights():
    """Events, boards and asks from episodes that between them reach every kind."""
    stacks = screens((ROYAL, NOTHING, NOTHING)) | {"round 3/deck": pairs(ROYAL, "9S 9H 9C 9D AS")}
    lucky = episode(found="DDDD", careers=careers(streak=3), stacks=stacks)
    shown = episode(exhibition=True)
    game, events, asks = Rigged(NET_POKER), [], []
    while game.game.waiting:
        events += game.game.board
        asks += [ask for named in game.asks.values() for ask in dump_asks(named)]
        # Two misses as each kind of board first shows; after that, chance plays the game.
        missed = sum(type(event) is type(events[-1]) for event in events) <= 2
        game.reply(
            {
                s: {n: wrong() for n in names if n[0] == "q"}
                for s, names in game.asked.items()
                if missed
            }
        )
    for seed in range(3):
        express = Playout(NET_POKER, Random(seed), pace="express")
        events += [event for _ in express.steps() for event in express.game.board]
        events += [told.event for told in express.game.told]
    events += [event for each in (lucky, episode(), shown, game) for event in each.told(Event)]
    return [event for event in events if type(event).__module__.startswith(OURS)], asks


@pytest.mark.parametrize("me", [None, 1, 2, 3])
def test_every_event_has_words_for_every_reader(sights, me):
    events, reader = sights[0], voice(me)
    kinds = {kind for kind in Event.__subclasses__() if kind.__module__.startswith(OURS)}
    assert set(map(type, events)) == kinds | {SharedScreenBoard}
    for event in events:
        text = worded(reader, event)
        assert text and "None" not in text and not text.startswith(" ")


def test_every_ask_but_a_question_has_a_lead_in(sights):
    reader = voice(1)
    asks = [ask for ask in sights[1] if ask["kind"] not in ("quiz", "tossup")]
    assert len({reader[f"ask_{ask['name']}"](ask) for ask in asks}) == 12


def test_a_locked_out_reader_sees_the_prices_of_their_own_questions():
    board = PointsRunBoard({1: 40, 2: 45}, 100, (15, 20, 25), locked_out=2)
    assert "your questions are worth 15, 20 and 25 points" in worded(voice(1), board)
    assert "your questions are worth 20 and 25 points" in worded(voice(2), board)


def test_a_reader_whose_spares_begin_the_set_sees_the_prices_of_the_rest():
    board = PointsRunBoard({1: 40, 2: 45}, 100, (15, 20, 25), locked_out=2, answered={1: 2, 2: 1})
    for seat, stand in ((1, "replies to 2 spare questions"), (2, "reply to one spare question")):
        assert f"I still hold your {stand}" in worded(voice(seat), board)
        assert "Your question now is worth 25 points" in worded(voice(seat), board)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (NOTHING, "ace high"),
        ("9S 9H KS KH AC", "two pair, kings and 9s"),
        ("9S 9H 9C AH AC", "a full house, 9s over aces"),
        ("9S 10H JC QH JOKER", "a straight to the king"),
        ("10H JH QH KH JOKER", "a wild royal flush"),
        ("QS QH QC JOKER JOKER", "five queens"),
    ],
)
def test_hands_are_named_as_players_would(cards, words):
    assert voice()["hand_name"](dump(best_hand(cards.split()))) == words
