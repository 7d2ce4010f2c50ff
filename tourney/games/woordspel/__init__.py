"""Woordspel: a crossword game for two."""
