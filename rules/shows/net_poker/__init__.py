"""Net Poker: three rounds of quiz and cards, then a bonus game. docs/net-poker.md has the rules."""

from rules.api import Outcome, Script, Show, Table
from rules.shows.net_poker.deuces_wild import deuces_wild
from rules.shows.net_poker.league import close_episode
from rules.shows.net_poker.pair_rounds import five_card_poker, joker_poker
from rules.shows.net_poker.settings import NetPokerSettings
from rules.shows.net_poker.stage import NetPokerStage
from rules.shows.net_poker.video_poker import video_poker


def net_poker(table: Table, settings: NetPokerSettings) -> Script[Outcome]:
    stage = NetPokerStage(table, settings)
    first, second, third = yield from video_poker(stage)
    survivor = yield from five_card_poker(stage, cutter=second, opponent=third)
    champion = yield from joker_poker(stage, cutter=first, opponent=survivor)
    jackpot = yield from deuces_wild(stage, champion)
    return close_episode(stage, champion, jackpot)


NET_POKER = Show(
    "net-poker",
    "Net Poker",
    net_poker,
    NetPokerSettings,
    league=True,
    takes_theme=True,
    audience_games=lambda settings: settings.audience_games,
)
