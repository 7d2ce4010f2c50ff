"""What is recorded about a match. These classes are also its stored format."""
