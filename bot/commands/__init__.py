"""Commands by mail and from the shell, for hosts and for players.

command.py says what one is, and host/ and player/ declare them. from_hosts/ and from_players/ find
them in a text with finder.py, and run them with running.py.
"""
