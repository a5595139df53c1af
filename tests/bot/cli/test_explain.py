import json
import re
import shlex

import pytest

from tests.support.command import buzzpost_here
from tests.support.paths import ROOT

GUIDE = (ROOT / "docs/developing/reading.md").read_text()
PRINTS = ['"Paris", buzz 42', "Your cut: 14", "Your wager: 200", "wrong: ", "right: the surname"]


@pytest.mark.parametrize(
    ("line", "expected"), list(zip(re.findall("(?m)^buzzpost (.*)", GUIDE), PRINTS, strict=True))
)
def test_the_commands_in_the_guide(line, expected):
    code, printed = buzzpost_here(*shlex.split(line))
    assert code == 0
    assert expected in printed


def test_each_line_gets_a_line_until_one_is_bad(tmp_path):
    (tmp_path / "away.eml").write_text("From: a@example.org\nAuto-Submitted: auto-replied\n\n12\n")
    replies = [{"text": "twelve"}, {"html": "<p>12 or 14</p>"}, {"file": "away.eml"}]
    lines = [json.dumps({"ask": {"kind": "cut"}} | reply) for reply in replies]
    code, printed = buzzpost_here("read", "--jsonl", typed="\n".join([*lines, "{}"]), cwd=tmp_path)
    assert code == 1
    assert printed.splitlines() == [
        '{"cut": 12}',
        '"unclear"',
        '"ignored"',
        "buzzpost: Line 4: ask: Field required.",
    ]
