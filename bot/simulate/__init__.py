"""Simulated play: rehearsals without mail, and the demo with it."""
