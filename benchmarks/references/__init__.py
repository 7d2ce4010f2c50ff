"""What Tourney is held against: each job done plainly, with the usual tool."""
