"""The use cases for games in rounds: drawing a round, and typing a table's papers."""
