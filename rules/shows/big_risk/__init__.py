"""The Big Risk: true or false, games of chance, then blackjack. docs/big-risk.md has the rules."""

from rules.api import Outcome, Purse, Script, Show, Table
from rules.api.casino import gamble_odds
from rules.shows.big_risk.places import crown, eliminate
from rules.shows.big_risk.playoff import playoff
from rules.shows.big_risk.rounds import three_rounds
from rules.shows.big_risk.settings import BigRiskSettings
from rules.shows.big_risk.stage import BigRiskStage


def big_risk(table: Table, settings: BigRiskSettings) -> Script[Outcome]:
    stage = BigRiskStage(table, settings, Purse(table))
    left_over = yield from three_rounds(stage)
    finalists = yield from eliminate(stage)
    yield from playoff(stage, finalists, left_over)
    return (yield from crown(stage, finalists))


BIG_RISK = Show(
    "big-risk",
    "The Big Risk",
    big_risk,
    BigRiskSettings,
    odds=lambda settings: gamble_odds(settings.games, settings.paytables),
)
