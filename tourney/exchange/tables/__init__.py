"""Understanding a grid as a table: its header, its columns and its rows."""
