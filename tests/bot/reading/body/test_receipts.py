"""Corrections that are typed in the quoted receipt."""

import pytest

from rules.engine.asks import Bet, Response, Wager
from tests.support import clients
from tests.support.clients import TAG, mail, marked
from tests.support.parsing import own_words_of, read_mail
from tests.support.turns import CUT, CUT_MAIL, QUESTIONS, QUESTIONS_MAIL

CLIENTS = [clients.gmail, clients.gmail_plain, clients.outlook_desktop, clients.outlook_plain]
HELD = {"q1": Response("crane", 28), "q2": Response("B", 50)}
LINES = 'Question 1: "crane", buzz 28\nQuestion 2: B (Vienna), buzz 50\nQuestion 3: nothing yet'


def receipt(lines):
    return (
        f"Got it. Here is what I have from you:\n{lines}\n\n"
        "We're waiting for Bob. Until it closes, reply again to change anything.\n"
    )


def sent(lines, first, subject=clients.SUBJECT):
    return [f"Subject: {subject}\n{receipt(lines)}", f"Subject: The first mail\n{first}"]


def read(client, edited, top="", known=True):
    ours = sent(LINES, QUESTIONS_MAIL) if known else ()
    return read_mail(client(top, receipt(edited)), QUESTIONS, HELD, ours)


BESIDE = [
    ("buzz 28", "buzz 28\nheron, 30", {"q1": Response("heron", 30)}),
    ("buzz 28", "buzz 28 -> heron, 30", {"q1": Response("heron", 30)}),
    ("buzz 28", "buzz 28 buzz 30", {"q1": Response(buzz=30)}),
    ("buzz 50", "buzz 50\nMilan", {"q2": Response("C")}),
    ("nothing yet", "nothing yet Lima, 9", {"q3": Response("Lima", 9)}),
    ("nothing yet", "nothing yet\nLima, 9", {"q3": Response("Lima", 9)}),
]
OVER = [
    ("crane", "heron", {"q1": Response("heron", 28)}),
    ("crane", "crane fly", {"q1": Response("crane fly", 28)}),
    ("buzz 28", "buzz 2", {"q1": Response("crane", 2)}),
    ("nothing yet", "Lima, 9", {"q3": Response("Lima", 9)}),
]


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize(("old", "new", "moves"), BESIDE + OVER)
def test_only_the_line_that_was_touched_is_read(client, old, new, moves):
    reading = read(client, LINES.replace(old, new), top="Thanks")
    assert (reading.moves, reading.proposed, reading.problems) == (moves, set(), ())


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize(("old", "new", "moves"), BESIDE)
def test_without_our_mail_the_shape_of_the_line_serves(client, old, new, moves):
    assert read(client, LINES.replace(old, new), known=False).moves == moves


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("client", clients.CLIENTS[:-2])
def test_an_untouched_receipt_is_no_move(client, known):
    reading = read(client, LINES, top="Thanks", known=known)
    assert (reading.moves, reading.remark) == ({}, False)


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize(
    ("asks", "ours", "edited", "move"),
    [
        (CUT, "Your cut: 1", "Your cut: 15", 15),
        (CUT, "Your cut: 12", "Your cut: 12 14", 14),
        (CUT, "Your cut: 12", "Your cut: 12\nmake it 14", 14),
        ({"wager": Wager(1, 5000, 1)}, "Your wager: 1", "Your wager: 1,000", Bet(1000)),
    ],
)
def test_other_moves(client, asks, ours, edited, move):
    reading = read_mail(client("", receipt(edited)), asks, {}, sent(ours, CUT_MAIL))
    assert (list(reading.moves.values()), reading.proposed) == ([move], set())


def test_a_receipt_that_may_be_an_older_one_is_only_proposed():
    ours = sent("Your cut: 12", CUT_MAIL, subject="Net Poker #1: got your move, update 9")
    reading = read_mail(clients.gmail("", receipt("Your cut: 5")), CUT, {}, ours)
    assert (reading.moves, reading.proposed) == ({"cut": 5}, {"cut"})


def test_an_older_receipt_further_down_the_thread_is_not_read():
    thread = f"{receipt('Your cut: 12')}\n{clients.OUTLOOK_SAYS}\n\n{receipt('Your cut: 5')}"
    raw = clients.outlook_plain("Thanks", thread)
    assert not read_mail(raw, CUT, {}, sent("Your cut: 12", CUT_MAIL)).moves


def test_a_yes_under_a_line_is_no_answer():
    raw = mail(f"{marked(receipt(LINES))}".replace("buzz 28", "buzz 28\nyes"))
    reading = read_mail(raw, QUESTIONS, HELD, sent(LINES, QUESTIONS_MAIL))
    assert (reading.moves, reading.assent) == ({}, True)


@pytest.mark.parametrize("edited", [f"5\n\n{CUT_MAIL}", CUT_MAIL.replace("Cut 12", "Cut 5")])
def test_what_may_have_been_typed_atop_the_quote_or_over_the_example_is_proposed(edited):
    ours = [f"Subject: {clients.SUBJECT} {TAG}\n{CUT_MAIL}"]
    raw = clients.gmail_plain("", edited)
    assert own_words_of(raw, ours) == ""
    reading = read_mail(raw, CUT, {}, ours)
    assert (reading.moves, reading.proposed) == ({"cut": 5}, {"cut"})
