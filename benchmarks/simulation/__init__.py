"""A simulated hall: seeded match days, played around a real Tourney and checked against the truth.

Only `laptop`, `workstation` and `club_desk` import Tourney. The others know what a person in the
hall knows. The secretary reads no note and takes every default. What stops her, she answers truly.
"""
