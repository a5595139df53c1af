"""What a player can be asked for. An ask alone knows what is legal and what the default is.

A move may be partial, such as an answer without its buzz number: `check` accepts it,
`missing` names the gaps, and `merge` adds a later reply to it.
"""

from rules.engine.asks.base import Ask, Asks, Illegal
from rules.engine.asks.boards import STAND_PAT, Exchange, Picks, Swap
from rules.engine.asks.choices import ASK_ME, BEST, CardChoice, CardPreference, Choice
from rules.engine.asks.numbers import Cut, Guess, Number
from rules.engine.asks.quizzes import (
    HIGHEST_BUZZ,
    LOWEST_BUZZ,
    PASS,
    Quiz,
    Response,
    TossUp,
    numbered,
)
from rules.engine.asks.wagers import Bet, Wager

__all__ = [
    "ASK_ME",
    "BEST",
    "HIGHEST_BUZZ",
    "LOWEST_BUZZ",
    "PASS",
    "STAND_PAT",
    "Ask",
    "Asks",
    "Bet",
    "CardChoice",
    "CardPreference",
    "Choice",
    "Cut",
    "Exchange",
    "Guess",
    "Illegal",
    "Number",
    "Picks",
    "Quiz",
    "Response",
    "Swap",
    "TossUp",
    "Wager",
    "numbered",
]
