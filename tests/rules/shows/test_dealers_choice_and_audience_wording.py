from random import Random

import pytest

from bot.render.voice import Voice
from bot.simulate.rehearsal.playout import Playout
from rules.engine.asks import Quiz
from rules.engine.codec import dump
from rules.engine.events import Event
from rules.engine.league import Career
from rules.engine.log import Start
from rules.parts.audience_games import AudienceGameEnded
from rules.shows import SHOWS
from rules.shows.dealers_choice.ending import LeadTied, find_winner
from rules.shows.poker_dice.settings import PokerDiceSettings
from tests.rules.shows.dealers_choice_scenes import scene

NAMES = {"1": "Ann", "2": "Bob", "3": "Cy"}
TIED = {"starting_chips": 1, "replays": 1, "game_1": "high-low"}


def playouts(show):
    for seed in range(40):
        yield Playout(show, Random(seed))
        if show.name == "dealers-choice":
            yield Playout(show, Random(seed), seed % 2, Start((Career(),) * 3, settings=TIED))


@pytest.mark.parametrize("name", ["dealers-choice", "video-slot", "poker-dice"])
def test_every_event_has_words_and_every_ask_a_lead_in(name):
    show, voice, events = SHOWS[name], Voice(name, NAMES, 1), []
    for playout in playouts(show):
        for step in playout.steps():
            events += playout.game.board
            for named in step.asks.values():
                assert all(isinstance(named[n], Quiz) or f"ask_{n}" in voice for n in named)
        events += [told.event for told in playout.game.told]
    package = show.settings.__module__.removesuffix("settings")
    ours = {kind for kind in Event.__subclasses__() if kind.__module__.startswith(package)}
    assert ours <= set(map(type, events))
    for event in (each for each in events if type(each) in {*ours, AudienceGameEnded}):
        text = voice.event(event.as_json())
        assert text and "None" not in text and not text.startswith(" ")


@pytest.mark.parametrize(("third", "hope"), [(5, True), (0, False), (50, False)])
def test_only_a_player_who_sits_out_with_chips_is_told_they_can_still_win(third, hope):
    tied = scene(lambda stage: find_winner(stage, "wheel"), (50, 50, third)).last(LeadTied)
    assert ("can still win" in Voice("dealers-choice", NAMES)["lead_tied"](dump(tied))) == hope


def test_the_dice_paytable_has_the_hands_of_six_dice():
    table = Voice("poker-dice")["draw_dice_paytable"](dump(PokerDiceSettings(six_dice=777)))
    assert "two triples or one of each face | CY$777" in table
