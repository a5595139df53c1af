"""Rendering mail, and the digest."""
