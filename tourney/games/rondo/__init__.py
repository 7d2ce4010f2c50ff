"""Rondo: a card game in which the players take turns to change one word."""
