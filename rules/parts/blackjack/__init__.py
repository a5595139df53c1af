"""One deal of blackjack against the dealer, for every show. A `Variant` holds the differences."""

from rules.parts.blackjack.deal import Deal
from rules.parts.blackjack.hands import BlackjackHand, Result, Variant

__all__ = ["BlackjackHand", "Deal", "Result", "Variant"]
