"""Commands for the standings and the match file."""

from pathlib import Path

from tourney.cli import json_rankings
from tourney.cli.arguments import (
    DOCUMENT_FORMATS,
    Arguments,
    Commands,
    add_after,
    add_formats,
    add_output,
)
from tourney.cli.context import Context
from tourney.cli.imports import add_table, add_trial, brief_of, layout_of
from tourney.cli.rankings import add_direction, add_views, team_rules
from tourney.desk import Upload, matches, results, seasons
from tourney.desk.imports.match_files import import_match_files
from tourney.desk.imports.old_results import rank_list
from tourney.desk.printing.groupings import View, match_report
from tourney.desk.printing.standings import standings_document
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.match import GameKind
from tourney.language import _


def add_commands(commands: Commands) -> None:
    standings = commands.add_for_match("standings", _("show the standings"), _standings)
    announce = commands.add_for_match(
        "announce", _("show them, and keep them as a numbered list"), _announce
    )
    rank = commands.add("rank", _("rank a spreadsheet of names and scores"), _rank)
    add_views(standings)
    add_table(rank)
    for parser in (standings, announce):
        add_after(parser)
    for parser in (standings, announce, rank):
        add_direction(parser)
        add_formats(parser, DOCUMENT_FORMATS)

    add_output(commands.add_for_match("export", _("write the match file"), _export))
    collect = commands.add("import", _("read match files"), _import)
    collect.add_argument(
        "files", nargs="+", type=Path, metavar=_("FILE"), help=_("or a folder of them")
    )
    add_trial(collect)


def _standings(context: Context, arguments: Arguments) -> None:
    record = matches.look(context.desk, arguments.slug)
    bulletin = results.current(CrossCheck(record), arguments.after)
    view, reverse = View(arguments.by), arguments.back_to_front
    if view is View.PLAYERS:
        _show(context, bulletin, reverse)
        return
    record.match.require(GameKind.MALINO)
    rules = team_rules(seasons.rules_of(context.desk, record.match.season).team, arguments)
    context.show(
        lambda _format: match_report(bulletin, view, rules, reverse),
        lambda: json_rankings.grouped_standings(bulletin, view, rules, reverse),
    )


def _announce(context: Context, arguments: Arguments) -> None:
    bulletin = results.announce(context.desk, arguments.slug, arguments.after)
    _show(context, bulletin, arguments.back_to_front)


def _rank(context: Context, arguments: Arguments) -> None:
    bulletin, warnings = rank_list(Upload.from_path(arguments.file), layout_of(arguments))
    _show(context, bulletin, arguments.back_to_front)
    context.warn(warnings)


def _show(context: Context, bulletin: results.Bulletin, back_to_front: bool) -> None:
    context.show(
        lambda form: standings_document(bulletin, form, back_to_front),
        lambda: json_rankings.standings(bulletin, back_to_front),
    )


def _export(context: Context, arguments: Arguments) -> None:
    context.write(matches.export(context.desk, arguments.slug))


def _import(context: Context, arguments: Arguments) -> None:
    # Windows has no shell that expands *.json, so a folder stands for its match files.
    paths = [it for path in arguments.files for it in sorted(path.glob("*.json")) or [path]]
    uploads = [*map(Upload.from_path, paths)]
    context.tell(import_match_files(context.desk, uploads, brief_of(arguments)).receipt())
