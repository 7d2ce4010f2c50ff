"""The use cases that say who plays in a match, and in which chair."""
