"""Hands mail to the SMTP server."""
