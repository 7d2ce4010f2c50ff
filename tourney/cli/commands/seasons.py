"""Commands for a season's tables and its website."""

from dataclasses import replace
from pathlib import Path

from tourney.cli.context import Context
from tourney.cli.options.arguments import DOCUMENT_FORMATS, Arguments, Commands, add_formats, typed
from tourney.cli.options.rankings import add_direction, add_views, given, team_rules
from tourney.cli.output import json_rankings
from tourney.cli.output.folders import write_pages
from tourney.desk import Receipt
from tourney.desk.printing.groupings import View
from tourney.desk.printing.seasons import season_report
from tourney.desk.printing.website import website
from tourney.desk.results import seasons
from tourney.domain.ranking.season import SeasonRules, parse_match_count, parse_place_points
from tourney.domain.ranking.season_methods import METHODS, Method
from tourney.domain.text import clean
from tourney.language import _

_EVERY_RESULT = "all"  # With `--best all`, no result is dropped.


def add_commands(commands: Commands) -> None:
    season = commands.add("season", _("show a season's table"), _season)
    season.add_argument("name", metavar=_("NAME"))
    season.add_argument(
        "--best",
        type=typed(lambda text: 0 if text == _EVERY_RESULT else parse_match_count(text)),
        metavar="N",
        help=_("only each player's best N results count; or: all"),
    )
    season.add_argument(
        "--minimum",
        type=typed(parse_match_count),
        metavar="N",
        help=_("the matches that a place takes"),
    )
    season.add_argument(
        "--method",
        choices=[method.value for method in Method],
        help="; ".join(f"{name}: {_(method.title).lower()}" for name, method in METHODS.items()),
    )
    season.add_argument(
        "--points",
        type=typed(parse_place_points),
        metavar="10,8,6",
        help=_("for the first place, the second, and so on"),
    )
    guests = season.add_mutually_exclusive_group()
    guests.add_argument("--with-guests", dest="guests", action="store_const", const=True)
    guests.add_argument("--without-guests", dest="guests", action="store_const", const=False)
    season.add_argument("--save", action="store_true", help=_("keep these options for the season"))
    add_views(season)
    add_direction(season)
    add_formats(season, DOCUMENT_FORMATS)

    site = commands.add("website", _("write a season and its matches as web pages"), _website)
    site.add_argument("name", metavar=_("NAME"))
    site.add_argument("folder", type=Path, metavar=_("FOLDER"))


def _season(context: Context, arguments: Arguments) -> None:
    def adjust(rules: SeasonRules) -> SeasonRules:
        rules = replace(rules, **given(arguments, "best", "minimum", "points", "guests"))
        default_method = Method.PLACES if arguments.points else rules.method
        method, team = Method(arguments.method or default_method), team_rules(rules.team, arguments)
        return replace(rules, method=method, best=rules.best or None, team=team)

    name, view, reverse = clean(arguments.name), View(arguments.by), arguments.back_to_front
    if arguments.save:
        seasons.set_rules(context.desk, name, adjust)
    season = seasons.load_season(context.desk, name, adjust)
    context.show(
        lambda _format: season_report(season, view, reverse),
        lambda: json_rankings.season(season, view, reverse),
    )


def _website(context: Context, arguments: Arguments) -> None:
    write_pages(arguments.folder, website(context.desk, clean(arguments.name)))
    context.tell(Receipt(_("The pages start at {file}", file=arguments.folder / "index.html")))
