"""Commands for the standings and the match file."""

from tourney.cli import json_lists
from tourney.cli.arguments import (
    DOCUMENT_FORMATS,
    Arguments,
    Commands,
    add_after,
    add_formats,
    add_input,
    add_output,
)
from tourney.cli.context import Context
from tourney.desk import Upload, matches, results, transfer
from tourney.desk.printing.standings import standings_document
from tourney.domain.crosscheck import CrossCheck
from tourney.language import _


def add_commands(commands: Commands) -> None:
    for parser in (
        commands.add_for_match("standings", _("show the standings"), _standings),
        commands.add_for_match(
            "announce", _("show them, and keep them as a numbered list"), _announce
        ),
    ):
        add_after(parser)
        parser.add_argument("--back-to-front", action="store_true", help=_("last place first"))
        add_formats(parser, DOCUMENT_FORMATS)
    add_output(commands.add_for_match("export", _("write the match file"), _export))
    add_input(commands.add("import", _("read a match file"), _import))


def _standings(context: Context, arguments: Arguments) -> None:
    check = CrossCheck(matches.look(context.desk, arguments.slug))
    _show(context, results.current(check, arguments.after), arguments.back_to_front)


def _announce(context: Context, arguments: Arguments) -> None:
    bulletin = results.announce(context.desk, arguments.slug, arguments.after)
    _show(context, bulletin, arguments.back_to_front)


def _show(context: Context, bulletin: results.Bulletin, back_to_front: bool) -> None:
    context.show(
        lambda form: standings_document(bulletin, form, back_to_front),
        lambda: json_lists.standings(bulletin, back_to_front),
    )


def _export(context: Context, arguments: Arguments) -> None:
    context.write(transfer.export_match(context.desk, arguments.slug))


def _import(context: Context, arguments: Arguments) -> None:
    context.tell(transfer.import_match(context.desk, Upload.from_path(arguments.file)))
