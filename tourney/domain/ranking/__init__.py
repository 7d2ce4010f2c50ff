"""The rankings of a match, a season and the clubs."""
