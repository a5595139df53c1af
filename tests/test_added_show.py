"""The example in docs/writing-a-show.md, installed as its author would and played by mail."""

import mailbox
import os
import re
import sys

import pytest

from tests.support.command import buzzpost
from tests.support.paths import ROOT

GUIDE = (ROOT / "docs/writing-a-show.md").read_text()
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", GUIDE, re.MULTILINE | re.DOTALL))


@pytest.fixture
async def installed(tmp_path):
    """The environment of a Buzzpost that has the example beside it."""
    for name, text in FILES.items():
        (tmp_path / "coin-toss" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "coin-toss" / name).write_text(text)
    pip = ("-m", "pip", "install", "--no-build-isolation", "--no-index", "--target", "site")
    code, printed = await buzzpost(*pip, "./coin-toss", program=sys.executable, cwd=tmp_path)
    assert code == 0, printed
    return {"env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}, "cwd": tmp_path}


def test_the_example_is_short():
    assert len(FILES) == 3
    assert sum(len(text.splitlines()) for text in FILES.values()) < 60


async def test_the_example_is_played_by_mail(installed, tmp_path):
    code, printed = await buzzpost("demo", "coin-toss", "--seed", 1, "--out", "out", **installed)
    assert code == 0, printed
    assert printed.count("Up goes the coin") >= 3
    box = mailbox.mbox(tmp_path / "out/mail.mbox")
    assert any("Heads or tails?" in mail.as_string() for mail in box)
    box.close()


async def test_a_show_that_does_not_load_is_left_out(installed, tmp_path):
    (tmp_path / "site/coin_toss/__init__.py").write_text("1 / 0")
    code, printed = await buzzpost("rehearse", "net-poker", "--episodes", 1, **installed)
    assert code == 0
    assert '"coin-toss" is left out' in printed
    assert "Traceback" not in printed
