"""What a player's mail says to them, over seeded episodes of every show."""

import re
from dataclasses import replace
from functools import cache

import pytest

from bot.reading.body.subject import typed_in_subject
from bot.reading.moves import read_moves
from bot.reading.result import Reading
from bot.referee.turn_moves import asks_as_facts
from bot.render.marks import as_html
from bot.render.persons import Persons
from bot.render.samples import TAG, samples
from bot.render.voice import Voice
from rules.engine.asks import Bet, Wager
from rules.engine.codec import dump
from rules.engine.league import Career
from rules.parts.poker import best_hand
from rules.shows import SHOWS
from rules.shows.net_poker.prizes import ConsolationPaid
from rules.shows.net_poker.settings import NetPokerSettings
from tests.rules.shows.net_poker_scenes import episode
from tests.support.letters import buttons, each_kind
from tests.support.paces import every_show_and_pace, seeds
from tests.support.season import ANN, BOB, CY, SETTLE

NAMES = "Zarn Yolt Xibb Wurl Vosk Ulvo Tozz Snev Rulb Quov Plix Ozzo".split()
"""No question holds one of these."""
YOU_AND_A_VERB_IN_S = re.compile(
    r"(?i)(?<!for )(?<!to )(?<!before )\byou (?!pass\b|miss\b|as\b)[a-z]+s\b"
    r"|(?-i:You) [a-z]+ [^.!?\n]*\b(?:and|but|so) (?:has|is|wins|takes|draws|leaves|turns|goes)\b"
)


@cache
def played(show, pace, seed):
    mine = (s for s in samples(SHOWS[show], seed, NAMES, pace) if s.template in ("turn", "receipt"))
    return [(sample, sample.letter()) for sample in mine]


@every_show_and_pace
def test_a_player_is_named_only_in_tables(show, pace, share):
    for seed in share(seeds(pace, 10)):
        for sample, letter in played(show.name, pace, seed):
            own = NAMES[sample.voice.me - 1]
            for line in (letter.subject, *letter.text.splitlines()):
                assert not re.search(rf"\b{own}\b(?! \(you\)(:|,|$))", line), line
                assert not YOU_AND_A_VERB_IN_S.search(line), line
                assert not re.search(r"(?i)\bstep \d|\bthe step\b|you's", line), line


@every_show_and_pace
def test_a_subject_names_the_round_and_no_part_of_it_is_read_as_a_move(show, pace):
    subjects = {letter.subject for sample, letter in played(show.name, pace, 0) if sample.asks}
    for subject in subjects:
        assert re.fullmatch(r"[^()]+ #1: [^():]+ \([^()]+\)", subject), subject
        for known in ([subject], []):
            assert not typed_in_subject(f"Re: {subject} {TAG}", known)
            assert typed_in_subject(f"Re: {subject} cut 17 {TAG}", known) == "cut 17"
            for end in range(subject.index(":"), len(subject), 3):
                assert not typed_in_subject(f"Re: {subject[:end]}", known), subject[:end]


def test_net_pokers_subjects_pass_through_its_rounds():
    named = (
        re.search(r"\((.*)\)", letter.subject) for _, letter in played("net-poker", "written", 0)
    )
    rounds = dict.fromkeys(found[1] for found in named if found)
    assert list(rounds) == ["Round 1", "Round 2", "Round 3", "the bonus game"]


def test_a_subject_tells_nothing_private_and_a_name_in_it_is_no_token():
    voice = Voice("net-poker", {"1": "Ann", "2": f"Bo {TAG}: (cut 5)"}, 1)
    prize = {"kind": "prize_won", "fields": {"seat": 1, "amount": 500}}
    assert voice["headline"](voice["gist"]([prize]), [prize], []) == ""
    won = {"kind": "round_won", "fields": {"seat": 2, "round": 1}, "public": True}
    headline = voice["headline"](voice["gist"]([won]), [won], [])
    assert headline.endswith("takes Round 1")
    assert not set("[]():") & set(headline)


@pytest.mark.parametrize(
    ("seats", "verb", "words"),
    [
        (1, "passes", "you pass"),
        ("1", "loses", "you lose"),
        (1, "tries again", "you try again"),
        (1, "ties", "you tie"),
        (1, "is out", "you are out"),
        (2, "has", "Bob has"),
        ((2, 1, 3), "finishes", "Bob, you and Cy finish"),
    ],
)
def test_a_verb_agrees(seats, verb, words):
    assert Persons({"1": "Ann", "2": "Bob", "3": "Cy"}, 1).they(seats, verb) == words


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        ("9S 9H AS KH 2C", "9C 9D AH QH JC", " on the kicker, king over queen"),
        ("9S 9H KS KH 2C", "9C 9D KC KD JC", " on the kicker, jack over 2"),
        ("AS 9H 7S 5H 2C", "AC 9D 7C 5D 3C", " on the kicker, 3 over 2"),
        ("9S 9H AS KH 2C", "10C 10D AH QH JC", ""),
        ("9S 9H AS KH 2C", "9C 9D AH KD 2D", ""),
    ],
)
def test_a_hand_that_wins_on_its_kicker_says_so(one, other, words):
    hands = [dump(best_hand(cards.split())) for cards in (one, other)]
    assert Voice()["on_the_kicker"](hands) == words


def test_the_move_comes_before_the_paytable():
    tables = 0
    for kind, (_, letter) in each_kind().items():
        for heading in re.finditer(r"\| (Two pay|Pays)", letter.text):
            assert 0 < letter.text.index("== Your move ==") < heading.start(), kind
            tables += 1
    assert tables > 10


@pytest.mark.parametrize(
    ("ask", "held", "bets"),
    [
        (Wager(10, 1130, 10), None, [Bet(10), Bet(250), Bet(550), Bet(1130)]),
        (Wager(25, 37, 25), None, [Bet(25), Bet(37)]),
        (Wager(6250, 8300, 50), None, [Bet(6250), Bet(7000), Bet(8300)]),
        (Wager(1, 8, on=("1", "2", "3")), Bet(on="2"), [Bet(n, "2") for n in (1, 4, 8)]),
        (Wager(1, 8, on=("over", "7")), Bet(3), [Bet(3, "over"), Bet(3, "7")]),
    ],
)
def test_a_wager_has_buttons_for_the_usual_amounts(ask, held, bets):
    facts = asks_as_facts({"w": ask}, {"w": held} if held else {})
    say = Voice(reply_to=("a@example.org", TAG)).say(with_html=True)
    bodies = [body for *_, body in buttons(as_html(say["buttons"](facts)))]
    assert [read_moves(body, {"w": ask}) for body in bodies] == [Reading({"w": b}) for b in bets]


@every_show_and_pace
def test_every_wagers_buttons_are_sure_and_legal(show, pace):
    for sample, letter in played(show.name, pace, 0):
        wagers = {n: ask for n, ask in (sample.asks or {}).items() if isinstance(ask, Wager)}
        for name, ask in wagers.items() if sample.template == "turn" else ():
            bodies = [body for *_, body in buttons(letter.html)]
            assert bodies
            for body in bodies:
                reading = read_moves(body, sample.asks)
                assert not (
                    reading.problems or reading.proposed or ask.missing(reading.moves[name])
                )
                ask.check(reading.moves[name])


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ({}, "after sitting out 3 episodes."),
        ({"careers": (Career(), Career(since_retirement=10**9), Career())}, None),
        ({"exhibition": True}, "An exhibition adds no wait before you may play again."),
    ],
)
def test_an_eliminated_player_is_told_the_wait_that_they_will_get(start, words):
    game = episode(**start)
    final = game.told(ConsolationPaid)[-1]
    assert final.wait == game.outcome.waits.get(2, 0)
    told = Voice("net-poker", {}, 2)["farewell"]([final.as_json()], start)
    assert told.endswith(words or f"{NetPokerSettings().retirement_wait} episodes.")


async def test_a_receipt_says_what_closes_and_when(seated):
    await seated.all_pass(ANN)
    waiting = r"Bob and Cy. This turn closes \d+ minutes after the last move is in, or when time "
    assert re.search(waiting + r"runs out, on \w+day \d", seated.text(ANN))
    await seated.all_pass(BOB, CY)
    closes = seated.store.clock.now() + SETTLE
    assert f"this turn closes on {closes:%A} {closes.day} {closes:%B, %H:%M}" in seated.text(CY)
    assert "got your move (Round 1)" in seated.last(CY)["Subject"]


@every_show_and_pace
def test_the_last_mail_names_the_winner_before_any_hash(show, pace):
    sample, _ = played(show.name, pace, 0)[-1]
    final = {"kind": "became_final", "fields": {"secret": "5e" * 32, "commitment": "c0" * 32}}
    facts = {"news": [final], "episode": sample.facts["episode"] | {"phase": "final"}}
    letter = replace(sample, facts=sample.facts | facts).letter()
    opening = letter.text.splitlines()[0]
    assert "5e5e" not in opening
    for seat in sample.facts["result"]["winners"]:
        winner = "You" if seat == sample.voice.me else NAMES[seat - 1]
        assert winner in opening and winner in letter.subject
