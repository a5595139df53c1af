"""The contestants' commands."""
