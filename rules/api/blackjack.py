"""One deal of blackjack against the dealer, under a show's own house rules."""

from rules.parts.blackjack import Deal, Result, Variant

__all__ = ["Deal", "Result", "Variant"]
