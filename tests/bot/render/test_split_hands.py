"""What a blackjack player is told: which hand is meant, and the moves in one order."""

import pytest

from bot.reading.moves import read_moves
from bot.referee.turn_moves import asks_as_facts
from bot.render.layout import lay_out
from bot.render.voice import Voice
from tests.rules.shows.test_top_up_blackjack import played
from tests.support.letters import buttons

EPISODE = {"title": "Top-Up Blackjack", "number": 1, "phase": "playing", "paused": False}
VOICE = Voice("top-up-blackjack", {"1": "Ann"}, 1, reply_to=("bot@example.org", "Re: a move"))
EIGHTS = "8S 9C 8H 9D 8D KS 5C 7H"  # Ann's pair against 18, and then the cards that are drawn


def mail(cards, moves, template="turn"):
    """The one that follows the last move."""
    table = played(cards, " ".join(moves.split()[:-1]))
    told = len(table.game.told) if moves else 0
    for move in moves.split()[-1:]:
        table.move(move)
    asks = table.asks[1] if not table.outcome else {}
    facts = {
        "episode": EPISODE,
        "news": [each.event.as_json() for each in table.game.told[told:]],
        "board": [event.as_json() for event in table.game.board] if asks else [],
        "asks": asks_as_facts(asks, {}),
        "occasion": "news",
        "receipt": None,
    }
    if template == "receipt":
        facts["receipt"] = {"asks": facts["asks"], "problems": [], "understood": False}
    common = {"step": 2, "held": False, "waiting_for": [], "deadline": None, "earlier": 0}
    return asks, lay_out(VOICE, template, facts | common | {"bot_name": "Buzzpost"})


@pytest.mark.parametrize(
    ("moves", "lead"),
    [
        ("split", "You are playing hand 1 of 2: 8♠ 8♦ (16)."),
        ("split hit", "Hand 1 busts with 26. You are playing hand 2 of 2: 8♥ 5♣ (13)."),
        ("split stand", "Hand 1 makes 16. You are playing hand 2 of 2: 8♥ K♠ (18)."),
        ("split split", "You are playing hand 1 of 3: 8♠ K♠ (18)."),
        ("split hit hit stand", "Hand 1 busts with 26. Hand 2 wins with 20."),
    ],
)
def test_after_a_split_the_lead_names_each_hand(moves, lead):
    _, letter = mail(EIGHTS, moves)
    assert letter.text.startswith(lead)
    assert "Your cards make" not in letter.text + letter.html


@pytest.mark.parametrize("template", ["turn", "receipt"])
def test_the_question_says_which_hand_it_is_about(template):
    _, letter = mail(EIGHTS, "split hit", template)
    question = letter.text.split("== Your move ==")[-1]
    assert "You are playing hand 2 of 2: 8♥ 5♣ (13)." in question


@pytest.mark.parametrize(("cards", "default"), [("2S 9C 3H 9D", "hit"), ("KS 9C 9H 9D", "stand")])
def test_hit_comes_before_stand_whichever_is_the_default(cards, default):
    asks, letter = mail(cards, "")
    assert [label for label, *_ in buttons(letter.html)] == ["Hit", "Stand", "Double"]
    assert letter.text.lower().count("choose hit, stand or double") == 2
    assert read_moves("the first one", asks).moves == {"blackjack": "hit"}
    assert asks["blackjack"].default(None) == default
    assert f"like this:\n\n{default}\n" in letter.text
