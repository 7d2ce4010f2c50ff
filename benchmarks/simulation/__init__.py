"""A simulated hall: seeded match days, played around a real Tourney and checked against the truth.

Only `workstation` imports Tourney. The other modules know what a person in the hall knows.
"""
