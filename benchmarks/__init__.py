"""Measurements of speed, memory and reliability. docs/figures.md gives the method and results."""
