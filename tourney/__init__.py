"""Tourney: offline scoring and results for word-game federations.

The public surface is the command line, its JSON and the match file (see docs/commands.md).
Every Python module and every web route is private.
"""

__version__ = "0.3.0"
__all__ = ["__version__"]
