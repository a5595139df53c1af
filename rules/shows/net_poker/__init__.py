"""Net Poker: three rounds of quiz and cards, then a bonus game."""

from collections.abc import Iterator

from rules.api import Outcome, Round, Script, Show, Table
from rules.api.cards import HAND_SIZE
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


def rounds(settings: NetPokerSettings) -> Iterator[Round]:
    first = ("Video Poker",)
    yield Round("Round 1", "text", settings.toss_ups, part="toss-ups", chains=True, also=first)
    yield Round("Round 1", "choice", 1, spares=19, part="Poker Run", also=first)
    later = {"Round 2": ("5-Card Poker", "Five-Card Poker"), "Round 3": ("Joker Poker", "Final")}
    for name, also in later.items():
        yield Round(name, "text", HAND_SIZE, spares=5, part="toss-ups", also=also)
        yield Round(name, "choice", 1, spares=14, part="Poker Run", also=also)


NET_POKER = Show(
    "net-poker",
    "Net Poker",
    net_poker,
    NetPokerSettings,
    league=True,
    takes_theme=True,
    rounds=rounds,
    audience_games=lambda settings: settings.audience_games,
)
