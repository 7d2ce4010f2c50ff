"""Measurements of speed, memory and reliability. docs/figures.md has the headlines."""
