"""Malino: a duplicate word game, with the rules of its board and a search for the best move."""
