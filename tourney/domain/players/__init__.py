"""Players and their names, and the rules for who is who."""
