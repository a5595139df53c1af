"""Whole games to put in a show, and two ways to make a show of one game."""

from rules.parts.audience_games import PLAYER, AudienceSettings, Ending, audience_game
from rules.parts.gambles import GAMBLES, Paytables, gamble_odds, play_gamble
from rules.parts.high_survivor import SurvivorRules, high_survivor
from rules.parts.table_game import TableSettings, table_show
from rules.parts.top_up import TopUpRules, top_up_deal

__all__ = [
    "GAMBLES", "PLAYER", "AudienceSettings", "Ending", "Paytables", "SurvivorRules",
    "TableSettings", "TopUpRules", "audience_game", "gamble_odds", "high_survivor", "play_gamble",
    "table_show", "top_up_deal",
]  # fmt: skip
