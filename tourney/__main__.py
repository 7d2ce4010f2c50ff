"""Lets `python -m tourney` stand for the `tourney` command."""

from tourney.cli import main

raise SystemExit(main())
