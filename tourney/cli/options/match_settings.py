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

_NOT_ASKED = (None, "none")  # `--tie-break none` asks for nothing, so it goes with any game.


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=list(GAMES), default=DEFAULT_GAME.kind)
    parser.add_argument("--rounds", type=whole, metavar="N", help=_("of Woordspel or Rondo"))
    parser.add_argument("--turns", type=whole, default=USUAL_TURNS, metavar="21")
    parser.add_argument("--breaks", metavar="7,14")
    parser.add_argument(
        "--running-totals",
        action="store_true",
        help=_("the papers show running totals, not subtotals"),
    )
    for option, setting in _settings_by_option(*GAMES.values()).items():
        parser.add_argument(option, dest=option, help=_(setting.option_help), **_form_of(setting))


def with_settings(context: Context, occasion: Match, arguments: Arguments) -> Match:
    """Return the new match with the game and the settings that the options ask for."""
    game = GAMES[arguments.game]
    if game.has_rounds:
        match = _in_rounds(match_settings.blank(context.desk, game), occasion, arguments)
    else:
        match = _in_blocks(game.with_defaults(replace(occasion, kind=game.kind)), arguments)
    # Scripts have always been free to pass the options of one table game to another.
    alike = (other for other in GAMES.values() if other.has_rounds == game.has_rounds)
    settings = _settings_by_option(game, *alike)
    for option in _settings_by_option(*GAMES.values()).keys() - settings.keys():
        _require_fitting(getattr(arguments, option) in _NOT_ASKED, arguments)
    for option, setting in settings.items():
        value = getattr(arguments, option)
        if isinstance(setting, OneOf):
            value = setting.named(value) if value else next(iter(setting.choices))
        if value is not None:
            match = setting.applied(match, value)
    return match


def _in_blocks(match: Match, arguments: Arguments) -> Match:
    _require_fitting(arguments.rounds is None, arguments)
    turns, running_totals = arguments.turns, arguments.running_totals
    return replace(match, turns=turns, breaks=_breaks(arguments), running_totals=running_totals)


def _in_rounds(blank: Match, occasion: Match, arguments: Arguments) -> Match:
    has_usual_blocks = (arguments.turns, _breaks(arguments)) == (USUAL_TURNS, USUAL_BREAKS)
    _require_fitting(has_usual_blocks and not arguments.running_totals, arguments)
    names = ("slug", "name", "date", "place", "season")
    match = replace(blank, **{name: getattr(occasion, name) for name in names})
    return match if arguments.rounds is None else match.with_rounds(arguments.rounds)


def _breaks(arguments: Arguments) -> tuple[int, ...]:
    if arguments.breaks is None:
        return usual_breaks(arguments.turns)
    return parse_breaks(arguments.breaks)


def _settings_by_option(*games: Game) -> dict[str, Setting]:
    """Where two of these games have the same option, the first one describes it."""
    found: dict[str, Setting] = {}
    for setting in (setting for game in games for setting in game.settings if setting.option):
        found.setdefault(setting.option, setting)
    return found


def _form_of(setting: Setting) -> dict[str, Any]:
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


def _require_fitting(fits: bool, arguments: Arguments) -> None:
    if not fits:
        arguments.usage_error(_("an option does not go with this game"))
