"""The files that are exchanged with other people: tables, word lists and the match file."""
