"""Reads moves from a person's own words. A move is sure only if the grammar explains every word.

`tokens` splits the text, and `patterns` matches the rules in grammar/*.toml against it. Each kind
of ask has a `Part`, which gives those rules its options and limits, and turns what they match into
a move. `reader` looks for the one parse of the whole message, and failing that asks `proposer`.
"""

from bot.reading.moves.reader import is_hello_or_goodbye, is_thanks, read_moves

__all__ = ["is_hello_or_goodbye", "is_thanks", "read_moves"]
