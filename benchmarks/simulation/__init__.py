"""A simulated hall: seeded match days, played around a real Tourney and checked against the truth.

Only `workstation` and `club_desk` import Tourney. The others know what a person in the hall knows.
"""
