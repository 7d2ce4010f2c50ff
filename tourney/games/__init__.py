"""The rules of play: words, the crossword board, and each game's own. Pure, like the domain."""
