"""The use cases for the registry of players."""
