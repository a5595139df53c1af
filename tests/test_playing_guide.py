"""Every example in the contestant's guide is read as the guide says."""

import pytest

from bot.cli.cases import explain_reading, wrap
from bot.commands.from_players.lines import requests_in
from rules.engine.asks import CardChoice, CardPreference, Cut, Exchange, Guess, Picks, TossUp, Wager
from tests.support.paths import ROOT

GUIDE = (ROOT / "docs/playing/playing.md").read_text()
ASKS = {
    "Qualifying": {"guess": Guess("How many?")},
    "Toss-ups for": {
        "q1": TossUp("Where?"),
        "card": CardChoice(("KH", "9S"), optional=True),
        "q2": TossUp("Who?", optional=True, ahead=True),
        "preference": CardPreference(optional=True, ahead=True),
    },
    "Toss-ups\n": {"q1": TossUp("Which city?"), "q2": TossUp("Which title?")},
    "A toss-up for": {"q1": TossUp("Where?"), "card": CardChoice(("KH", "9S"), optional=True)},
    "Picks": {"picks": Picks(5, 1, 24)},
    "An exchange": {"exchange": Exchange({3: "KH", 7: "KD", 12: "9S", 19: "10H", 24: "AC"}, 1, 24)},
    "A cut": {"cut": Cut(0, 23)},
    "A wager": {"wager": Wager(750, 3000, 50, ("over", "under", "7"))},
}


def examples():
    for section in GUIDE.split("\n## ")[2:]:
        [asks] = [asks for heading, asks in ASKS.items() if section.startswith(heading)]
        for row in section.splitlines():
            if row.startswith("| `"):
                typed, receipt = row.strip("| ").replace("`", "").replace("<br>", "\n").split(" | ")
                yield pytest.param(asks, typed, receipt, id=typed)


def test_the_guides_answer_that_looks_like_a_command_is_none():
    assert "`Help!, 42`" in GUIDE
    assert not requests_in("Help!, 42", "")[0]


@pytest.mark.parametrize(("asks", "typed", "receipt"), list(examples()))
def test_the_example(asks, typed, receipt):
    shown = str(explain_reading(wrap(typed), asks))
    assert f"\n{receipt}\n" in shown + "\n"
    assert ("I think you mean" in shown) == ("I think you mean" in receipt)
