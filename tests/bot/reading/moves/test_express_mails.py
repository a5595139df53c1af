"""Whole replies to each kind of express mail, from tests/cases/express.toml."""

import tomllib
from dataclasses import replace
from email.message import EmailMessage

import pytest

from rules.engine.asks import (
    PASS,
    CardChoice,
    CardPreference,
    Choice,
    Cut,
    Exchange,
    Picks,
    Quiz,
    Response,
    Swap,
    TossUp,
)
from tests.support.parsing import read_mail
from tests.support.paths import ROOT

CASES = tomllib.loads((ROOT / "tests/cases/express.toml").read_text("utf-8"))


def with_spares(due, *spares):
    return [*due, *(replace(spare, optional=True, ahead=True) for spare in spares)]


def pairs(cards, *texts):
    first, *later = map(TossUp, texts)
    preference = CardPreference(optional=True, ahead=True)
    return [*with_spares([first], *later), CardChoice(cards, optional=True), preference]


RUN = [
    TossUp(text, tuple(options.split(", ")))
    for text, options in {
        "Which gas makes up most of the air?": "Oxygen, Argon, Carbon dioxide, Nitrogen",
        "How many players does a rugby union team have on the field at full strength?": (
            "18, 11, 15, 13"
        ),
        "Which city hosted the first modern Olympic Games?": "Athens, London, Stockholm, Rome",
        "In Norse myth, which god owns the hammer Mjölnir?": "Odin, Thor, Loki, Freyr",
        "What is the score for a perfect game of ten-pin bowling?": "200, 250, 300, 360",
    }.items()
]
BRIDGES = "TOOTH ___ STROKE, HONEY ___ LIGHT, HORSE ___ LACE, PEANUT ___ FLY, TREASURE ___ NUT"
COUNTS = "How many legs has a spider?", "How many keys has a piano?", "In what year did it fall?"
CATEGORIES = "Out of This World", "Creature Features", "For the Birds", "Capital Ideas"
LETTERS = "T", "H", "E", "B", "first I", "G", "R", "second I", "S", "K"
ASKS = {
    "pairs": pairs(("QH", "KC"), *BRIDGES.split(", ")),
    "numbers": pairs(("10S", "9D"), *COUNTS),
    "card": [CardChoice(("QH", "KC"))],
    "spares": with_spares(RUN[:3], *RUN[3:]),
    "one_due": with_spares(RUN[:1], *RUN[1:3]),
    "cut": [Cut(0, 23)],
    "letter_and_cut": [Choice(tuple("JOKER")), Cut(0, 23)],
    "rows": [Picks(1, low, low + 5) for low in (1, 7, 13, 19)],
    "blind": [CardChoice()] * 3,
    "picks": [Picks(5, 1, 24)],
    "exchange": [Exchange({15: "10D", 14: "KD", 10: "JD", 9: "QD", 8: "10S"}, 1, 24)],
    "suits": [Choice(("spades", "hearts", "clubs", "diamonds"))] * 5,
    "category": [Choice(CATEGORIES, (1, 2, 3, 4))],
    "risk_letter": [Choice(LETTERS, tuple(range(1, 11)))],
    "statements": [Quiz(f"{city} was a capital.", ("True", "False")) for city in "WXYZ"],
}


def move(ask, part):
    if isinstance(ask, Quiz):
        answer, _, buzz = part.rpartition(" ")
        return PASS if part == "pass" else Response(answer, int(buzz)) if answer else Response(part)
    if isinstance(ask, Exchange):
        cards, _, numbers = part.removeprefix("pat").partition(" for ")
        return Swap(tuple(cards.split()), tuple(map(int, numbers.split())))
    if isinstance(ask, Picks):
        return tuple(map(int, part.split()))
    return int(part) if part.isdigit() else part


def moves(asks, reading):
    parts = zip(asks.items(), reading.split("|"), strict=False)
    return {name: move(ask, part) for (name, ask), part in parts if part not in ("", "-")}


@pytest.mark.parametrize(
    ("kind", "case"), [(kind, case) for kind, cases in CASES.items() for case in cases]
)
def test_no_move_is_played_that_was_not_made(kind, case):
    text, label, *earlier = case
    asks = {f"ask{n}": ask for n, ask in enumerate(ASKS[kind])}
    held = moves(asks, "".join(earlier))
    mail = EmailMessage()
    mail.set_content(text)
    sent = "\n".join(line[2:] for line in text.splitlines() if line.startswith("> "))

    reading = read_mail(bytes(mail), asks, held, [sent or "Your move"], ["Ann Lee"])

    sure = {name: each for name, each in reading.moves.items() if name not in reading.proposed}
    played = {name: asks[name].merge(held.get(name), each) for name, each in sure.items()}
    meant = held | moves(asks, label)
    assert played.items() <= meant.items()
