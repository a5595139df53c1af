"""Simulated episodes, without mail or a database."""
