"""Builders that turn domain values into `tourney_reports` documents, in the user's language."""
