"""The paytable. The host may change it under `[shows.poker-dice]`."""

from rules.api import Positive, Settings
from rules.api.casino import AudienceSettings


class ThreeOfAKind(Settings):
    ace: Positive = 4000
    king: Positive = 3000
    queen: Positive = 2500
    jack: Positive = 2000
    ten: Positive = 1500
    nine: Positive = 1000


class PokerDiceSettings(AudienceSettings):
    ace: Positive = 500
    king: Positive = 250
    three_of_a_kind: ThreeOfAKind = ThreeOfAKind()
    four_of_a_kind_multiplier: Positive = 2
    five_of_a_kind_multiplier: Positive = 3
    six_dice: Positive = 5000
