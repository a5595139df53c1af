import json

from tests.support.command import buzzpost_here
from tests.support.paths import ROOT


def test_the_bets_are_those_worked_out_apart(tmp_path):
    _, printed = buzzpost_here("odds", "--json", cwd=tmp_path)
    expected = json.loads((ROOT / "tests/cases/odds.json").read_text())
    assert json.loads(printed)["bets"] == expected["bets"]


def test_the_hosts_own_paytable_is_used_and_a_bet_that_favors_the_player_is_marked(tmp_path):
    def seven():
        _, printed = buzzpost_here("odds", cwd=tmp_path)
        return printed.partition("The Big Risk")[2].partition("seven")[2].splitlines()[0].split()

    assert seven() == ["+0.00%", "(0)"]
    config = (ROOT / "config.example.toml").read_text()
    (tmp_path / "buzzpost.toml").write_text(
        f"{config}\n[shows.big-risk.paytables]\nover_under.seven = 6"
    )
    assert " ".join(seven()) == "+16.67% (1/6) <- favors the player"


def test_a_config_that_was_named_must_exist(tmp_path):
    code, printed = buzzpost_here("--config", "mine.toml", "odds", cwd=tmp_path)
    assert code == 1
    assert "There is no config at mine.toml" in printed
