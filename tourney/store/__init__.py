"""The SQLite file. All SQL lives here, and callers pass and receive domain values."""
