"""The examples in writing-a-show.md, installed as their author would and played by mail."""

import mailbox
import os
import re
import sys
from contextlib import closing
from email import message_from_bytes
from email.policy import default

import pytest

from tests.support.command import buzzpost
from tests.support.paths import ROOT

GUIDE = (ROOT / "docs/developing/writing-a-show.md").read_text()
COIN_TOSS, QUICK_FIRE = "A complete example", "A buzzer show"
LONE_WOLF = "A show that anyone may enter"


def files_under(heading):
    section = GUIDE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", section, re.MULTILINE | re.DOTALL))


@pytest.fixture
async def installed(request, tmp_path):
    """The environment of a Buzzpost that has an example beside it: by default, the coin toss."""
    for name, text in files_under(getattr(request, "param", COIN_TOSS)).items():
        (tmp_path / "example" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "example" / name).write_text(text)
    pip = ("-m", "pip", "install", "--no-build-isolation", "--no-index", "--target", "site")
    code, printed = await buzzpost(*pip, "./example", program=sys.executable, cwd=tmp_path)
    assert code == 0, printed
    return {"env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}, "cwd": tmp_path}


async def quick_fire_mail(installed):
    """The text of every mail of an episode, each on one line, and of its digests apart."""
    code, printed = await buzzpost("demo", "quick-fire", "--seed", 1, "--out", "out", **installed)
    assert code == 0, printed
    with closing(mailbox.mbox(installed["cwd"] / "out/mail.mbox")) as box:
        mails = [message_from_bytes(mail.as_bytes(), policy=default) for mail in box]
    texts = [" ".join(mail.get_body(("plain",)).get_content().split()) for mail in mails]
    digests = (text for mail, text in zip(mails, texts, strict=True) if "digest" in mail["Subject"])
    return " ".join(texts), " ".join(digests)


@pytest.mark.parametrize(("heading", "most"), [(COIN_TOSS, 60), (QUICK_FIRE, 70), (LONE_WOLF, 70)])
def test_the_example_is_short(heading, most):
    files = files_under(heading)
    assert len(files) == 3
    assert sum(len(text.splitlines()) for text in files.values()) < most


@pytest.mark.parametrize("installed", [QUICK_FIRE], indirect=True)
@pytest.mark.slow
async def test_the_buzzer_show_is_played_by_mail_and_followed_in_the_digest(installed):
    mail, digest = await quick_fire_mail(installed)
    assert "Send your answer and a buzz number" in mail
    assert re.search(r"gets in first with .{1,200} (wins|loses) 30\.", mail)
    assert "The ladder:" in mail
    assert re.search(r"The biggest swing: .{1,30} (gains|drops) \d+0 points", digest)
    assert "Quick Fire #1: home game" in mail


@pytest.mark.slow
@pytest.mark.parametrize("installed", [QUICK_FIRE], indirect=True)
async def test_a_tie_in_the_buzzer_show_goes_to_the_closest_guess(installed, tmp_path):
    script = tmp_path / "site/quick_fire/__init__.py"
    script.write_text(script.read_text().replace("(10, 20, 30)", "()"))
    mail, digest = await quick_fire_mail(installed)
    assert re.search(r"one more question\. .+? Send a number", mail)
    assert re.search(r"The guesses: (\w+ said [\d,]+; ){3}\w+ said [\d,]+\.", mail)
    assert "Time ran out" not in mail
    closest = re.search(r"(\w+) is closest", mail)[1]
    assert re.search(rf"{closest}.{{0,30}} wins", digest)


@pytest.mark.slow
@pytest.mark.parametrize("installed", [LONE_WOLF], indirect=True)
async def test_the_open_show_is_played_by_mail_and_its_record_verifies(installed):
    code, printed = await buzzpost("demo", "lone-wolf", "--seed", 1, "--out", "out", **installed)
    assert code == 0, printed
    assert len(set(re.findall(r"\w+ wins with \d+\.", printed))) == 3
    code, printed = await buzzpost("verify", "out/record.json", **installed)
    assert code == 0, printed


@pytest.mark.slow
async def test_the_example_is_played_by_mail(installed, tmp_path):
    code, printed = await buzzpost("demo", "coin-toss", "--seed", 1, "--out", "out", **installed)
    assert code == 0, printed
    assert printed.count("Up goes the coin") >= 3
    box = mailbox.mbox(tmp_path / "out/mail.mbox")
    assert any("Heads or tails?" in mail.as_string() for mail in box)
    box.close()


@pytest.mark.slow
async def test_a_show_that_does_not_load_is_left_out(installed, tmp_path):
    (tmp_path / "site/coin_toss/__init__.py").write_text("1 / 0")
    code, printed = await buzzpost("rehearse", "net-poker", "--episodes", 1, **installed)
    assert code == 0
    assert '"coin-toss" is left out' in printed
    assert "Traceback" not in printed
