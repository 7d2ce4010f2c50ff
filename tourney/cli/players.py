"""Commands for the registry."""

from tourney.cli import json_lists
from tourney.cli.arguments import DOCUMENT_FORMATS, Arguments, Commands, add_formats, add_input
from tourney.cli.context import Context
from tourney.desk import Upload, registry
from tourney.desk.printing.lists import players_report
from tourney.language import _


def add_commands(commands: Commands) -> None:
    group = commands.group("players", _("the registry"))
    parser = group.add("import", _("add and update players from a CSV or XLSX file"), _import)
    add_input(parser)
    parser.add_argument("--dry-run", action="store_true", help=_("only say what would change"))
    add_formats(group.add("list", _("show the registry"), _list), DOCUMENT_FORMATS)


def _import(context: Context, arguments: Arguments) -> None:
    upload = Upload.from_path(arguments.file)
    context.tell(registry.import_players(context.desk, upload, arguments.dry_run))


def _list(context: Context, _arguments: Arguments) -> None:
    players = registry.everyone(context.desk)
    context.show(lambda _format: players_report(players), lambda: json_lists.players(players))
