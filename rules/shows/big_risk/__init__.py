"""The Big Risk: true or false, games of chance, then blackjack."""

from collections.abc import Iterator

from rules.api import Outcome, Purse, Round, Script, Show, Table
from rules.api.casino import gamble_odds
from rules.shows.big_risk.categories import CATEGORIES, STATEMENTS
from rules.shows.big_risk.places import crown, eliminate
from rules.shows.big_risk.playoff import playoff
from rules.shows.big_risk.rounds import three_rounds
from rules.shows.big_risk.settings import ROUNDS, BigRiskSettings
from rules.shows.big_risk.stage import BigRiskStage
from rules.shows.big_risk.tie_breaker import TIE_BREAKER


def big_risk(table: Table, settings: BigRiskSettings) -> Script[Outcome]:
    stage = BigRiskStage(table, settings, Purse(table))
    left_over = yield from three_rounds(stage)
    finalists = yield from eliminate(stage)
    yield from playoff(stage, finalists, left_over)
    return (yield from crown(stage, finalists))


def rounds(settings: BigRiskSettings) -> Iterator[Round]:
    for number in range(1, ROUNDS + 1):
        yield Round(f"Round {number}", "true_false", CATEGORIES * STATEMENTS, category=STATEMENTS)
    yield TIE_BREAKER


BIG_RISK = Show(
    "big-risk",
    "The Big Risk",
    big_risk,
    BigRiskSettings,
    rounds=rounds,
    odds=lambda settings: gamble_odds(settings.games, settings.paytables),
)
