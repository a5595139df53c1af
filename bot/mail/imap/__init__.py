"""Reads the mailbox into the inbox table."""
