"""How a host's words reach the commands, by mail and from the shell."""
