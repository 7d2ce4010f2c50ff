"""The draw, and the changes to the seating after it."""
