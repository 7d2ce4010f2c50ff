"""What the games share in play: words, moves, the crossword board and the clock."""
