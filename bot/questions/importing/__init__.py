"""Reads a file of questions, without the database. Start at `formats.read_questions`."""
