"""Files from and for other people: tables of players and scores, and the match file."""
