"""Questions that players compete for: toss-ups, the closest guess, and themes."""

from rules.parts.guesses import closest_guess
from rules.parts.lineup import Lineup
from rules.parts.themes import Themes
from rules.parts.tossups import Posed, Stalemate, Verdict, pose, toss_ups

__all__ = ["Lineup", "Posed", "Stalemate", "Themes", "Verdict", "closest_guess", "pose", "toss_ups"]
