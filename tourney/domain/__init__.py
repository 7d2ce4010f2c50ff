"""The rules of a match, on frozen dataclasses. No files, clock, SQL or web."""
