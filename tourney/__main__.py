"""The entry point for `python -m tourney`, which does the same as the `tourney` command."""

from tourney.cli import main

raise SystemExit(main())
