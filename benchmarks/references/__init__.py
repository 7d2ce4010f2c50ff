"""The references that Tourney is compared with: each job done plainly, with the usual tool."""
