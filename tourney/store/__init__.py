"""The SQLite file. All SQL lives here; what goes in and out is domain values."""
