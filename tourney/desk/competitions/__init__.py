"""The use cases for competitions: their matches, their rules, their tables and their closing."""
