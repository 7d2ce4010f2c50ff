"""The options that the standings of a match and of a competition share."""

import argparse
from dataclasses import replace
from typing import Any

from tourney.cli.options.arguments import Arguments, typed
from tourney.desk.printing.groupings import View
from tourney.domain.ranking.clubs import ClubOrder, TeamRules, parse_team_size
from tourney.language import _


def add_direction(parser: argparse.ArgumentParser) -> None:
    """Add --back-to-front, which puts the last place first."""
    parser.add_argument("--back-to-front", action="store_true", help=_("last place first"))


def add_views(parser: argparse.ArgumentParser) -> None:
    """Add --by, which chooses what is ranked, and the options for ranking clubs."""
    parser.add_argument("--by", choices=[view.value for view in View], default=View.PLAYERS)
    parser.add_argument(
        "--team",
        dest="size",
        type=typed(parse_team_size),
        metavar="N",
        help=_("so many players of each club count"),
    )
    parser.add_argument(
        "--club-order", choices=[order.value for order in ClubOrder], help=_("what decides first")
    )


def team_rules(usual: TeamRules, arguments: Arguments) -> TeamRules:
    """Return the `usual` rules for ranking clubs, overridden by --team and --club-order."""
    order = ClubOrder(arguments.club_order or usual.order)
    return replace(usual, order=order, **given(arguments, "size"))


def given(arguments: Arguments, *names: str) -> dict[str, Any]:
    """Return the values of those of the named options that the user gave, by name."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}
