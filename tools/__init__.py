"""Scripts for those who work on Tourney. None of this is installed."""
