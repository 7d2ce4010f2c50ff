"""Competitions: a set of matches, and a way of reckoning them into one table."""
