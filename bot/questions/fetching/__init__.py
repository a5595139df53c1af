"""Fills the bank from Open Trivia DB."""
