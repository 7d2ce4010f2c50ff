"""Renderers that turn plain documents into PDF, Excel, CSV and text.

This package is private to Tourney, and knows no game, database or language. `documents` is cheap to
import; the renderers load their libraries.
"""
