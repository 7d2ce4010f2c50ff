"""From the arguments to an exit status: 0 done, 1 refused, 2 wrong usage."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tourney import __version__, logbook
from tourney.cli import (
    backups,
    board,
    matches,
    players,
    replays,
    results,
    rounds,
    scores,
    seasons,
    seating,
    words,
    workstation,
)
from tourney.cli.arguments import Commands, translate_argparse
from tourney.cli.context import Context
from tourney.desk import phrases
from tourney.language import DEFAULT_LANGUAGE, LANGUAGES, _, speak
from tourney.refusal import Refusal

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    speak(_language_in(argv))
    arguments = build_parser().parse_args(argv)
    context = Context(arguments)
    try:
        with context:
            status: int | None = arguments.run(context, arguments)
            sys.stdout.flush()
    except Refusal as refusal:
        print(refusal.reason, *(f"  {line}" for line in refusal.details), sep="\n", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # As after `| head`. Python would try to flush once more when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        logbook.write_down(error, f"the command {arguments.run.__qualname__}", context.database)
        print(phrases.mishap(context.database), file=sys.stderr)
        return 1
    return status or 0


def build_parser() -> argparse.ArgumentParser:
    translate_argparse()
    parser = argparse.ArgumentParser(
        prog="tourney",
        description=_("Scores and results for Malino. Without a command, opens the workstation."),
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"tourney {__version__}", help=_("show the version")
    )
    parser.add_argument(
        "--db",
        type=Path,
        metavar=_("FILE"),
        help=_("the database; by default TOURNEY_DB, else a file in your data folder"),
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language; Dutch by default"))
    parser.set_defaults(
        run=workstation.serve, port=None, no_browser=False, lan=False, lan_address=[]
    )
    commands = Commands(parser, required=False)
    for group in (
        workstation,
        players,
        matches,
        seating,
        scores,
        results,
        seasons,
        backups,
        words,
        board,
        rounds,
        replays,
    ):
        group.add_commands(commands)
    return parser


def _language_in(argv: Sequence[str] | None) -> str:
    """Looked up first, because the help and the parser's own errors are in that language."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    language: str = parser.parse_known_args(argv)[0].lang
    return language if language in LANGUAGES else DEFAULT_LANGUAGE
