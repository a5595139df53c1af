import json
import re

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.errors import UserError
from bot.fairness import report
from tests.support.command import buzzpost
from tests.support.records import record

SMALL = "top-up-blackjack"


@pytest.fixture
def run(tmp_path):
    def verify(content, *options):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return CliRunner().invoke(app, ["verify", str(path), *options], catch_exceptions=False)

    return verify


async def test_it_needs_no_config_prints_the_commitment_and_exits_by_the_result(tmp_path):
    data = record(SMALL)
    for code, verdict in ((0, "Verified"), (1, "outcome.jackpot is 7; it should be null")):
        (tmp_path / "r.json").write_text(json.dumps(data))
        found, said = await buzzpost("verify", "r.json", cwd=tmp_path)
        assert (found, verdict in said, data["commitment"] in said) == (code, True, True), said
        data["outcome"]["jackpot"] = 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_another_program_verifies(run, encoding):
    text = json.dumps(record(), sort_keys=True, indent=4, ensure_ascii=False)
    assert "60.0" in text
    resaved = text.replace("\n", "\r\n").replace("60.0", "60").encode(encoding)
    assert "Verified" in run(resaved).output


def test_the_draws_of_every_take_are_listed(run):
    data = record(seed=2, retakes=2)
    listed = run(data, "--draws").output
    buzz = next(e["fields"]["number"] for e in data["events"] if e["kind"] == "toss_up_closed")
    assert re.search(r"^1/.*q1: number from \[1, 100\] -> (\d+)$", listed, re.M)[1] == str(buzz)
    assert re.search(r'^1/round 1/screen of seat \d: shuffle from \["9S", "10S", ', listed, re.M)
    assert re.search("^3/", listed, re.M)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not sound JSON"),
        (b"\x89PNG\xff\xfe", "not sound JSON"),
        (b"[" * 100_000, "not sound JSON"),
        (b"9" * 100_000, "not sound JSON"),
        (b'{"secret": 1, "secret": 2}', "same key twice"),
        (b" " * 10_000_001, "too large"),
        (b"[]", "not a Buzzpost record"),
        (b'{"format": "buzzpost-record", "version": 3}', "newer format"),
        (b'{"format": "buzzpost-record"}', "version should be 1"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_record_is_explained(run, content, message):
    with pytest.raises(UserError, match=message):
        run(content)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"show": "bingo\x1b"}, r'"bingo\\u001b" is not installed'),
        ({"secret": "AB" * 32}, 'damaged at "secret"'),
        ({"log": []}, 'damaged at "log"'),
        ({"log": [{"kind": []}]}, "no known kind"),
        ({"log": [{"kind": "drawn", "questions": []}]}, "not the start"),
        ({"log": [{"revision": 99}]}, "newer rules"),
        ({"winner": "Me"}, 'damaged at "winner"'),
    ],
)
def test_a_record_that_cannot_be_replayed_is_explained(run, change, message):
    with pytest.raises(UserError, match=message):
        run(record(SMALL) | change)


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(UserError, match="Cannot read"):
        CliRunner().invoke(app, ["verify", str(tmp_path / "none")], catch_exceptions=False)


def test_a_replay_that_would_not_end_is_stopped(run, monkeypatch):
    monkeypatch.setattr(report, "MOST_SECONDS", 0.1)
    data = record()
    data["log"][0]["qualifier"]["answer"] = "1e999999999"
    with pytest.raises(UserError, match="more time or memory"):
        run(data)
