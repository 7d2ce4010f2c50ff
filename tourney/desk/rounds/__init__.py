"""Woordspel and Rondo: drawing rounds, refereeing a table, and taking its papers."""
