"""The host's commands, for mail and shell alike."""
