"""An episode's plan: the questions that are kept for each of its rounds."""
