"""The options that are shared by the commands that read a file."""

import argparse
from pathlib import Path

from tourney.cli.options.arguments import Arguments, typed
from tourney.desk.imports import ColumnChoices, ImportOptions, Meaning, meaning_of
from tourney.language import _
from tourney.refusal import Refusal

_IGNORED = "-"  # As the meaning in --column, this leaves the column out.


def add_spreadsheet(parser: argparse.ArgumentParser) -> None:
    """Add the spreadsheet to read, and the options --sheet and --column that say how."""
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


def add_dry_run_and_answers(parser: argparse.ArgumentParser) -> None:
    """Add --dry-run, and --answer for the questions that an import may ask."""
    parser.add_argument("--dry-run", action="store_true", help=_("only say what would change"))
    parser.add_argument(
        "--answer",
        action="append",
        default=[],
        type=typed(_parse_pair),
        metavar=_("KEY=ANSWER"),
        help=_("answers a question that a refusal asked"),
    )


def column_choices(arguments: Arguments) -> ColumnChoices:
    """Return the layout from --sheet and --column, or the default if the command has neither."""
    return (
        ColumnChoices(arguments.sheet, dict(arguments.column))
        if "sheet" in arguments
        else ColumnChoices()
    )


def import_options(arguments: Arguments) -> ImportOptions:
    return ImportOptions(column_choices(arguments), dict(arguments.answer), arguments.dry_run)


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
