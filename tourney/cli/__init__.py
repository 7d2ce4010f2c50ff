"""The command line, which parses arguments, calls the desk and prints the outcome.

docs/commands.md is its contract.
"""

from tourney.cli.run import run as main

__all__ = ["main"]
