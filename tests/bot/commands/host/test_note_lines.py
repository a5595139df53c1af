"""Where a note begins and ends, and which other words the host is told were left out."""

import pytest

from bot.commands.from_hosts.lines import read_text
from bot.commands.from_hosts.other_words import left_out

NAMES = ["Patricia Lee"]
LONG = "This week's questions are harder than any that we have had, so please"


def read(text):
    return [(each.name, each.words) for each in read_text(text, NAMES).requests]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("open net-poker\nNote: Hi!", [("open", "net-poker"), ("note", ": Hi!")]),
        ("open net-poker note: Hi!", [("open", "net-poker"), ("note", ": Hi!")]),
        ("open net-poker, with a note: Hi!", [("open", "net-poker"), ("note", ": Hi!")]),
        ("note: Hi!\nOpen Net Poker", [("note", ": Hi!"), ("open", "Net Poker")]),
        ("note: Hi!\n\n2 right\n\nCheers,\nPat", [("note", ": Hi!"), ("approve", "2 right")]),
        ("note: Hi!\nend note\nnudge Ann", [("note", ": Hi!"), ("nudge", "Ann")]),
        ("note: A\ndigest note: B", [("note", ": A"), ("note", "digest : B")]),
        ("*Note:* Hi!", [("note", ": Hi!")]),
        ("note: 2 is right, Ann", [("note", ": 2 is right, Ann")]),
        ("tell Ann: Hi.\nnote: psst", [("tell", "Ann: Hi.\nnote: psst")]),
        ("Please note: I am away", []),
        ("approve\n\nThanks,\nPat\n\nNote: I don't work on Fridays", [("approve", "")]),
        ("note: Hi!\n\nPat Lee\nNOTE: I don't work on Fridays", [("note", ": Hi!")]),
        ("Note to self: buy milk", []),
        ("Note that this is private: yes", []),
        (
            "open big-risk with ann@example.org, bob@example.org and cy@example.org\nnote: Hi!",
            [
                ("open", "big-risk with ann@example.org, bob@example.org and cy@example.org"),
                ("note", ": Hi!"),
            ],
        ),
    ],
)
def test_commands_beside_a_note(text, found):
    assert read(text) == found


@pytest.mark.parametrize(
    "words",
    [
        "One.\n\nTwo.\nThree.",
        "Wow.\nClose call!",
        "Wow.\n\nCancel your plans.\nOpen your eyes\nBan all cats\n3 of you were right",
        "Wow.\npause\nis what I nearly wrote.",
        "Can you all play?\nPlease confirm",
        "Wow.\nClose.",
        "To rule, I write:\napprove",
        "The players:\nAnn\nPat\nCy",
        "Well played.\n\nThanks, Ann",
        "Well played.\n\nGood luck, everyone!",
        "The rules:\nhttps://example.org/rules",
    ],
)
def test_a_note_keeps_these_words_and_runs_none(words):
    assert read(f"note: {words}") == [("note", f": {words}")]


@pytest.mark.parametrize(
    "ending",
    ["\nPat", "\n\nCheers,\nPat", "\n- Pat", "\n\nThanks, Pat", "\n\nBest regards,\nP. J.\nQuiz Co",
     "\n\nPatricia Lee | Quizmaster\nsmile, it confuses people\n555-0100"],
)  # fmt: skip
def test_a_sign_off_is_left_out(ending):
    assert read(f"note: Hi!{ending}") == [("note", ": Hi!")]


def test_a_wrapped_command_under_a_note_is_whole():
    cast = "big-risk with ann@example.org, bob@example.org and Cy Young"
    assert read(f"note: Hi!\nopen {cast}\n<cy@example.org>")[1:] == [
        ("open", f"{cast} <cy@example.org>")
    ]


def test_wrapped_lines_are_joined_and_their_last_word_is_no_command():
    assert read(f"note: {LONG}\npause") == [("note", f": {LONG} pause")]
    assert read(f"note: {LONG}\n- one\n- two") == [("note", f": {LONG}\n- one\n- two")]


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("status\nWelcome back, everyone!", True),
        ("status\nGood luck, everyone!", True),
        ("She has a point there. Overrule 1", True),
        ("Hi,\nstatus\n\nThanks!", False),
        ("Hello Buzzpost,\n\nstatus\n\nBest regards,\nPatricia Lee\nQuiz Co", False),
        ("OK\nstatus\nPat", False),
        ("right\napprove", False),
        ("Good morning Buzzpost,\nstatus\nThanks in advance!", False),
        ("Hi again Buzzpost!\nstatus\nHave a nice day!\nP.", False),
        ("status\nMany thanks for your help. Bye for now", False),
        ("Good morning, the jackpot is huge\nstatus", True),
    ],
)
def test_the_host_is_told_of_other_words_but_not_of_courtesies(text, is_told):
    other_words = read_text(text).other_words
    assert bool(left_out(other_words, [*NAMES, "Buzzpost"], True)) == is_told
