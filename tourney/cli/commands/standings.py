"""Commands that show and announce a match's standings."""

from tourney.cli.context import Context
from tourney.cli.options.arguments import (
    DOCUMENT_FORMATS,
    Arguments,
    Commands,
    add_after,
    add_formats,
)
from tourney.cli.options.rankings import add_direction, add_views, team_rules
from tourney.cli.output import json_rankings
from tourney.desk import matches
from tourney.desk.printing.groupings import View, match_report
from tourney.desk.printing.standings import standings_document
from tourney.desk.results import announcing, lists, seasons
from tourney.games.registry import require_cell_game
from tourney.language import _


def add_commands(commands: Commands) -> None:
    standings = commands.add_for_match("standings", _("show the standings"), _standings)
    announce = commands.add_for_match(
        "announce", _("show them, and keep them as a numbered list"), _announce
    )
    add_views(standings)
    for parser in (standings, announce):
        add_after(parser)
        add_direction(parser)
        add_formats(parser, DOCUMENT_FORMATS)


def _standings(context: Context, arguments: Arguments) -> None:
    listing = lists.current(matches.crosscheck(context.desk, arguments.slug), arguments.after)
    record = listing.record
    view, reverse = View(arguments.by), arguments.back_to_front
    if view is View.PLAYERS:
        show_standings(context, listing, reverse)
        return
    require_cell_game(record.match)
    rules = team_rules(seasons.rules_of(context.desk, record.match.season).team, arguments)
    context.show(
        lambda _format: match_report(listing, view, rules, reverse),
        lambda: json_rankings.grouped_standings(listing, view, rules, reverse),
    )


def _announce(context: Context, arguments: Arguments) -> None:
    listing = announcing.announce(context.desk, arguments.slug, arguments.after)
    show_standings(context, listing, arguments.back_to_front)


def show_standings(context: Context, listing: lists.StandingsList, back_to_front: bool) -> None:
    """Write the players' standings in the format that the command asks for."""
    context.show(
        lambda file_format: standings_document(listing, file_format, back_to_front),
        lambda: json_rankings.standings(listing, back_to_front),
    )
