"""The use cases for standings, official results and seasons."""
