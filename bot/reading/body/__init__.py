"""Finds what a person wrote in a mail, apart from all that their client added or quoted.

In order: mime (with markup, flowed and wrappers) gives the text, and lines splits it. versions has
introductions, quotes, receipts and insertions give each line to its author, by matching it to ours.
inline joins the player's lines, less their banners, footers and signatures.
"""
