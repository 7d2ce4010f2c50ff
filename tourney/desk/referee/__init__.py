"""The use cases for judging words and moves, in each of the games."""
