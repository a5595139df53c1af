"""How a player's mail reaches the commands."""
