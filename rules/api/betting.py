"""Taking bets within limits, and stating their odds."""

from rules.engine.show import Figure
from rules.parts.averages import average
from rules.parts.wagers import Limits, collect_bets, offer_wagers, take_stakes

__all__ = ["Figure", "Limits", "average", "collect_bets", "offer_wagers", "take_stakes"]
