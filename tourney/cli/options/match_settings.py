"""The options of `match new`. Most of them are made from the settings that the games declare."""

import argparse
from dataclasses import replace
from typing import Any

from tourney.cli.context import Context
from tourney.cli.options.arguments import Arguments, typed, whole
from tourney.desk import match_settings
from tourney.domain.record.match import USUAL_BREAKS, USUAL_TURNS, Match, parse_breaks, usual_breaks
from tourney.games.game import Game
from tourney.games.registry import DEFAULT_GAME, GAMES
from tourney.games.settings import Count, OneOf, Setting, Text
from tourney.language import _

# These values ask for nothing, so they go with any game. "none" comes from `--tie-break none`.
_NOT_ASKED = (None, "none")


def add_settings(parser: argparse.ArgumentParser) -> None:
    """Add --game, the options for a match's length and totals, and every game's own options."""
    parser.add_argument("--game", choices=list(GAMES), default=DEFAULT_GAME.kind)
    parser.add_argument("--rounds", type=whole, metavar="N", help=_("of a game at tables"))
    parser.add_argument("--turns", type=whole, default=USUAL_TURNS, metavar="21")
    parser.add_argument("--breaks", metavar="7,14")
    parser.add_argument(
        "--running-totals",
        action="store_true",
        help=_("the papers show running totals, not subtotals"),
    )
    for option, setting in _settings_by_option(*GAMES.values()).items():
        parser.add_argument(
            option, dest=option, help=_(setting.option_help), **_argparse_keywords(setting)
        )


def with_settings(context: Context, occasion: Match, arguments: Arguments) -> Match:
    """Return the new match with the game and the settings that the options ask for.

    `occasion` gives its slug, name, date, place and season. An option that does not go with the
    game is wrong usage.
    """
    game = GAMES[arguments.game]
    if game.has_rounds:
        match = _in_rounds(match_settings.blank(context.desk, game), occasion, arguments)
    else:
        match = _in_blocks(game.with_defaults(replace(occasion, kind=game.kind)), arguments)
    # A table game accepts the options of the other table games too, since scripts may pass them.
    similar_games = (other for other in GAMES.values() if other.has_rounds == game.has_rounds)
    settings = _settings_by_option(game, *similar_games)
    for option in _settings_by_option(*GAMES.values()).keys() - settings.keys():
        _require_fits_game(getattr(arguments, option) in _NOT_ASKED, arguments)
    for option, setting in settings.items():
        value = getattr(arguments, option)
        if isinstance(setting, OneOf):
            value = setting.named(value) if value else next(iter(setting.choices))
        if value is not None:
            match = setting.applied(match, value)
    return match


def _in_blocks(match: Match, arguments: Arguments) -> Match:
    """Return the match with the turns, the breaks and the kind of totals from the options."""
    _require_fits_game(arguments.rounds is None, arguments)
    turns, running_totals = arguments.turns, arguments.running_totals
    return replace(match, turns=turns, breaks=_breaks(arguments), running_totals=running_totals)


def _in_rounds(blank: Match, occasion: Match, arguments: Arguments) -> Match:
    """Return the `blank` match of a table game, filled in with the occasion and --rounds."""
    has_usual_blocks = (arguments.turns, _breaks(arguments)) == (USUAL_TURNS, USUAL_BREAKS)
    _require_fits_game(has_usual_blocks and not arguments.running_totals, arguments)
    names = ("slug", "name", "date", "place", "season")
    match = replace(blank, **{name: getattr(occasion, name) for name in names})
    return match if arguments.rounds is None else match.with_rounds(arguments.rounds)


def _breaks(arguments: Arguments) -> tuple[int, ...]:
    if arguments.breaks is None:
        return usual_breaks(arguments.turns)
    return parse_breaks(arguments.breaks)


def _settings_by_option(*games: Game) -> dict[str, Setting]:
    """Return the games' settings by option. If two games share an option, the first one wins."""
    settings: dict[str, Setting] = {}
    for setting in (setting for game in games for setting in game.settings if setting.option):
        settings.setdefault(setting.option, setting)
    return settings


def _argparse_keywords(setting: Setting) -> dict[str, Any]:
    """Return what argparse needs to know to read this kind of setting."""
    match setting:
        case OneOf():
            return {"choices": [str(member) for member in setting.choices]}
        case Count():
            return {"type": whole, "metavar": "N"}
        case Text():
            return {"type": typed(setting.parse), "metavar": _("TEXT")}
        case _:
            return {"action": "store_true", "default": None}


def _require_fits_game(fits: bool, arguments: Arguments) -> None:
    if not fits:
        arguments.usage_error(_("an option does not go with this game"))
