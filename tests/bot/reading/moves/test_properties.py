from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading.moves import patterns, read_moves
from bot.simulate.demo.writing import type_moves
from bot.simulate.rehearsal.moves import choose_moves
from rules.engine.asks import (
    CardChoice,
    CardPreference,
    Choice,
    Cut,
    Exchange,
    Guess,
    Number,
    Picks,
    Quiz,
    TossUp,
    Wager,
)
from rules.engine.questions import Question
from tests.support.sweeps import sweep

CITY = Question("text", "What is the capital of Peru?", "Lima")
YEAR = Question("text", "In what year did the Berlin Wall fall?", "1989")
PLANET = Question("choice", "Which planet is red?", "Mars", options=("Venus", "Mars", "Saturn"))
QUESTIONS = {question.id: question for question in (CITY, YEAR, PLANET)}
RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
LETTERS = ("T", "H", "E", "B", "first I", "G", "R", "second I", "S", "K")
MENU = ("bank ace and stop", "bank ace and roll", "bank ace, king and stop")
STAKE = Wager(750, 9_000, 50)

TURNS = {
    "guess": {"it": Guess("How many beans are in the jar?")},
    "number": {"it": Number(1, 100)},
    "cut": {"it": Cut(0, 23)},
    "one pick": {"it": Picks(1, 1, 24)},
    "picks": {"it": Picks(5, 1, 24)},
    "exchange": {"it": Exchange({3: "KH", 7: "KD", 12: "9S", 19: "10H", 24: "AC"}, 1, 24)},
    "clashing exchange": {
        "it": Exchange({2: "AS", 9: "10D", 10: "2H", 4: "JOKER", 5: "4C"}, 1, 24)
    },
    "letter": {"it": Choice(tuple("POKER"))},
    "numbered letter": {"it": Choice(LETTERS, tuple(range(1, 11)))},
    "word": {"it": Choice(("stand", "hit", "double", "split"))},
    "suit": {"it": Choice(("skip", "spades", "hearts", "clubs", "diamonds"))},
    "menu": {"it": Choice(MENU, (1, 2, 3))},
    "category": {"it": Choice(("World History", "World Capitals", "Science and Nature"))},
    "card": {"it": CardChoice(("KH", "9S"))},
    "stake": {"it": STAKE},
    "over or under": {"it": Wager(750, 9_000, 50, ("over", "under", "seven"))},
    "die": {"it": Wager(5, 200, 5, tuple("123456"))},
    "range": {"it": Wager(750, 9_000, 50, ("6-20", "21-30", "31-40", "41-50"))},
    "rank": {"it": Wager(750, 9_000, 50, ("red", "black", "spades", "hearts", *RANKS))},
    "picks and stake": {"picks": Picks(3, 1, 16), "bet": STAKE},
    "stake and colour": {"bet": STAKE, "colour": Choice(("stop", "red", "black"))},
    "quiz": {"q1": Quiz.of(CITY), "q2": Quiz.of(PLANET)},
    "toss-up and card": {"q1": TossUp.of(CITY), "card": CardChoice(("KH", "9S"), optional=True)},
    "toss-ups": {"q1": TossUp.of(CITY), "q2": TossUp.of(YEAR), "q3": TossUp.of(PLANET)},
    "toss-ups for pairs": {
        "q1": TossUp.of(CITY),
        "card": CardChoice(("KH", "9S"), optional=True),
        "q2": replace(TossUp.of(YEAR), optional=True, ahead=True),
        "preference": CardPreference(optional=True, ahead=True),
    },
    "letter and cut": {"letter": Choice(tuple("JOKER")), "cut": Cut(0, 23)},
    "rows": {"row": Picks(1, 1, 6), "row 2": Picks(1, 7, 12)},
}

# Noise alone seldom gets past a reader's first step, so most texts are made of its own words.
PIECES = """
    0|1|2|3|7|9|10|12|24|750|1,000|2.5|1e9|-4|²|٣|½|one|seven|twenty|hundred|thousand|million|k|half|
    a|and a half|point|first|last|1st|K|I|A|B|9S|10♥|kings|ace|joker|pair|the|all in|the rest|min|
    keep|discard|swap|pick|draw|for|on|to|with|and|or|but|not|no wait|actually|instead of|if|so|
    stand pat|hit|over|red|21-30|bank|stop|cut|no cut|bet|buzz|pass|card|left|Lima|Mars|Q2|1.|2)|
    #|$|CY$|%|:|,|.|?|!|(|)|-|->|/|'|P.S.|Thanks,|İ|ſ|row|best for my hand
"""
pieces = st.sampled_from([piece.strip() for piece in PIECES.split("|")]) | st.text(max_size=3)
gaps = st.sampled_from([" ", " ", " ", ", ", "\n", ""])
texts = st.text() | st.lists(st.tuples(pieces, gaps).map("".join), max_size=14).map("".join)


@pytest.mark.parametrize("turn", sweep(TURNS, 4))
@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(replies=st.lists(texts, min_size=1, max_size=3))
def test_no_replies_add_up_to_an_illegal_move(turn, replies):
    asks, held = TURNS[turn], {}
    for reply in replies:
        reading = read_moves(reply, asks, held, ["Ann Lee"])
        assert reading.moves or reading.problems
        for name, move in reading.moves.items():
            held[name] = asks[name].merge(held.get(name), move)
            asks[name].check(held[name])


@pytest.mark.parametrize("turn", TURNS)
def test_what_a_simulated_player_writes_reads_back_as_its_move(turn, share):
    asks = TURNS[turn]
    for seed in share(range(40)):
        rng = Random(seed)
        moves = choose_moves(asks, QUESTIONS, rng)
        text = type_moves(asks, moves, rng)
        reading = read_moves(text, asks)
        assert (reading.moves, reading.problems) == (moves, ()), text
        assert not reading.proposed, text


UNKNOWN = """belay backwards jinxed reversed hypothetically never forget opposite halved zorp Zorp
    Grumble minus times except sarcasm unless theirs déjà 見る""".split()


@pytest.mark.parametrize("turn", TURNS)
def test_unknown_words_beside_a_sure_reply_never_give_a_different_sure_move(turn, share):
    asks = TURNS[turn]
    for seed in share(range(60)):
        rng = Random(seed)
        moves = choose_moves(asks, QUESTIONS, rng)
        lines = type_moves(asks, moves, rng).splitlines()
        words, at = " ".join(rng.sample(UNKNOWN, rng.randint(1, 3))), rng.randrange(len(lines))
        forms = ("{1}\n{0}", "{0}\n{1}", "{1}. {0}", "{0}. {1}", "{0}, {1}", "{0} ({1})")
        lines[at] = rng.choice(forms).format(lines[at], words)
        reading = read_moves(text := "\n".join(lines), asks)
        sure = {name: move for name, move in reading.moves.items() if name not in reading.proposed}
        assert sure.items() <= moves.items(), text


@pytest.mark.parametrize("turn", TURNS)
def test_an_unknown_sentence_beside_a_sure_reply_makes_it_a_proposal(turn):
    asks = TURNS[turn]
    for seed in range(10):
        rng = Random(seed)
        moves = choose_moves(asks, QUESTIONS, rng)
        text = type_moves(asks, moves, rng) + "\nWhat a week it has been around here."
        reading = read_moves(text, asks)
        assert (reading.moves, reading.proposed, reading.remark) == (moves, moves.keys(), True), (
            text
        )


def test_every_rule_of_the_grammar_can_be_read():
    for section, rules in patterns._sections().items():
        for name in rules if section not in ("lists", "common") else ():
            assert patterns.rule(section, name)


@pytest.mark.parametrize(
    ("text", "assent", "remark"),
    [
        ("Yes", True, False),
        ("Hi Des,\n\nYes please, that's right.\n\nThanks,\nAnn", True, False),
        ("No, sorry", False, False),
        ("nope", False, False),
        ("Yes, but not yet", None, True),
        ("Yes?", None, True),
        ("Yes. No.", None, True),
        ("Thanks, good luck everyone!", None, False),
        ("When is the deadline?", None, True),
    ],
)
def test_a_reply_with_no_move_is_a_yes_a_no_a_courtesy_or_a_remark(text, assent, remark):
    reading = read_moves(text, TURNS["cut"])
    assert (reading.assent, reading.remark) == (assent, remark)
