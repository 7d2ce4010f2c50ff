"""What each kind of list says: its players, scores, results, moves or words."""
