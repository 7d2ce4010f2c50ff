"""Measurements of speed. docs/figures.md gives their method and their results."""
