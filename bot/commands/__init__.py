"""Commands by mail and from the shell, for hosts and for players."""
