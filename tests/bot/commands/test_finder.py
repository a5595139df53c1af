"""Lines that are commands, and near misses that the reader's own tokens would let through."""

import pytest

from bot.commands.from_hosts.lines import commands_in
from bot.commands.from_players.lines import requests_in


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("👍 OK, could you unpause?", [("resume", "?")]),
        ("Preview the digest", [("digest", "")]),
        ("preview net-poker", [("preview", "net-poker")]),
        ("Remove a question 12", [("delete question", "12")]),
        ("She's right. Overrule 5.", [("overrule", "5.")]),
        ("Tell the players: hi\nstatus", [("say", "the players: hi\nstatus")]),
        ("say to Ann: hi", [("tell", "to Ann: hi")]),
        ("1 right\nthrow 3\n2 wrong", [("throw out", "3"), ("approve", "1 right 2 wrong")]),
        ("Résumé attached", []),
        ("set-aside", []),
        ("_open_ net-poker", []),
        ("❌ cancel", [("cancel", "")]),
        ("swap2", []),
        ("10:30 close", []),
        ("Say, that was close. Pause.", []),
        ("Tell me if 2 is right", []),
    ],
)
def test_a_hosts_text(text, found):
    assert [(request.name, request.words) for request in commands_in(text)] == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("I’d like to withdraw, thanks", ("withdraw", "", True)),
        ("Call Me Maybe", ("name", "Maybe", True)),
        ("PS: call me Annie", ("name", "Annie", False)),
        ("set my time zone to: Tokyo", ("timezone", "Tokyo", False)),
        ("link me to <ann@work.example>.", ("link", "ann@work.example", False)),
        ("protest, 4.5", ("protest", "4.5", False)),
        ("protest that's wrong", ("protest", "that's wrong", False)),
        ("Protest, 42", None),
        ("Protest songs", None),
        ("Forget-me", None),
        ("ill be away for ages", None),
        ("Rules of engagement", None),
        ("linked", None),
    ],
)
def test_a_players_line(text, found):
    requests = [(r.name, r.words, r.may_be_answer) for r in requests_in(text, "")[0]]
    assert requests == ([found] if found else [])
