"""How people become members: from a host's pasted addresses and sheets, or by their own word."""
