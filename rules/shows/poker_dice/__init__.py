"""Poker Dice, an audience game."""

from rules.api.casino import audience_game
from rules.shows.poker_dice.odds import odds
from rules.shows.poker_dice.rolling import roll_and_bank
from rules.shows.poker_dice.settings import PokerDiceSettings

POKER_DICE = audience_game("poker-dice", "Poker Dice", roll_and_bank, PokerDiceSettings, odds)
