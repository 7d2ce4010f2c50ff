"""The options that all commands share which read a file."""

import argparse
from pathlib import Path

from tourney.cli.options.arguments import Arguments, typed
from tourney.desk.imports import ImportOptions, Layout, Meaning, meaning_of
from tourney.language import _
from tourney.refusal import Refusal

_IGNORED = "-"


def add_table(parser: argparse.ArgumentParser) -> None:
    """The file, and what can be said about how to read it."""
    parser.add_argument("file", type=Path, metavar=_("FILE"), help=_("CSV, XLSX, ODS or XLS"))
    parser.add_argument("--sheet", default="", metavar=_("NAME"), help=_("the worksheet to read"))
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        type=typed(_parse_column),
        metavar=_("TITLE=MEANING"),
        help=_("as in Pts=total; Pts=- ignores the column"),
    )


def add_trial(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help=_("only say what would change"))
    parser.add_argument(
        "--answer",
        action="append",
        default=[],
        type=typed(_parse_pair),
        metavar=_("KEY=ANSWER"),
        help=_("answers a question that a refusal asked"),
    )


def layout_of(arguments: Arguments) -> Layout:
    return Layout(arguments.sheet, dict(arguments.column)) if "sheet" in arguments else Layout()


def import_options(arguments: Arguments) -> ImportOptions:
    return ImportOptions(layout_of(arguments), dict(arguments.answer), arguments.dry_run)


def _parse_pair(text: str) -> tuple[str, str]:
    key, _sign, value = text.rpartition("=")
    if not (key and value):
        raise Refusal(_("“{value}” needs something on both sides of an = sign.", value=text))
    return key, value


def _parse_column(text: str) -> tuple[str, Meaning | None]:
    title, word = _parse_pair(text)
    meaning = meaning_of(word)
    if meaning is None and word != _IGNORED:
        raise Refusal(_("“{value}” is not a column that Tourney knows.", value=word))
    return title, meaning
