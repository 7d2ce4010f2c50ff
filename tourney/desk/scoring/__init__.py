"""The use cases that bring scores in: entry, rulings and tops."""
