"""The command line. It parses, calls the desk and prints; docs/commands.md is its contract."""

from tourney.cli.run import run as main

__all__ = ["main"]
