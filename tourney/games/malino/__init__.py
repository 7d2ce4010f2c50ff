"""Malino's board."""
