"""Renderers that turn plain documents into PDF, Excel, CSV and text.

This package is private to Tourney, and knows no game, database or language. `documents` is cheap to
import; the renderers load their libraries.

Reports flow over pages through platypus. Score papers, slips and certificates have a fixed layout,
and go straight on the canvas. A page shows `Table.for_reading()`, while CSV and workbooks keep
every column.
"""
