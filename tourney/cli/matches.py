"""Commands that make a match, say who plays, and close it."""

from dataclasses import replace

from tourney.cli import json_lists
from tourney.cli.arguments import (
    DOCUMENT_FORMATS,
    Arguments,
    Commands,
    add_formats,
    add_reason,
    whole,
)
from tourney.cli.context import Context
from tourney.cli.imports import add_table, add_trial, brief_of
from tourney.cli.seating import warn_of_outdated_papers
from tourney.desk import Receipt, Upload, attendance, checkin, matches, registry, results, seasons
from tourney.desk.imports.old_results import import_old_result
from tourney.desk.printing.lists import matches_report
from tourney.desk.workspace import new_id
from tourney.domain.match import (
    USUAL_TURNS,
    GameKind,
    Match,
    TieBreak,
    parse_breaks,
    parse_date,
    usual_breaks,
)
from tourney.domain.table_rules import Pairing
from tourney.domain.text import clean, parse_text
from tourney.language import _


def add_commands(commands: Commands) -> None:
    group = commands.group("match", _("make a match, check players in, and close it"))
    add_formats(group.add("list", _("show the matches"), _list), DOCUMENT_FORMATS)

    new = group.add_for_match("new", _("make a match"), _new)
    old = group.add_for_match("import", _("take in an old result as a closed match"), _import)
    for parser in (new, old):
        parser.add_argument("--date", required=True, metavar="2027-01-16")
        for option in ("--name", "--place", "--season"):
            parser.add_argument(option, default="", metavar=_("TEXT"))
    add_table(old)
    add_trial(old)
    new.add_argument(
        "--tie-break",
        choices=[rule.value for rule in TieBreak],
        default=TieBreak.NONE,
        help=_("what parts equal totals"),
    )
    new.add_argument("--game", choices=[it.value for it in GameKind], default=GameKind.MALINO)
    new.add_argument("--rounds", type=whole, metavar="N", help=_("of Woordspel or Rondo"))
    new.add_argument("--pairing", choices=[it.value for it in Pairing], help=_("of Woordspel"))
    new.add_argument("--table-size", type=whole, metavar="N", help=_("of Rondo"))
    new.add_argument("--turns", type=whole, default=USUAL_TURNS, metavar="21")
    new.add_argument("--breaks", metavar="7,14")
    for option, summary in (
        ("--running-totals", _("the papers show running totals, not subtotals")),
        ("--single-entry", _("one entry suffices, as on a club evening")),
        ("--second-clerk", _("sheet and strip must be typed by different people")),
        ("--pairs", _("draw cells of two by preference")),
        ("--strength-from-results", _("draw by earlier results, not by the registry")),
    ):
        new.add_argument(option, action="store_true", help=summary)

    season = group.add_for_match("season", _("put a match in a season"), _season)
    season.add_argument("season", metavar=_("NAME"))

    checkin = group.add_for_match("checkin", _("check players in"), _checkin)
    checkin.add_argument("numbers", nargs="*", metavar=_("NUMBER"))
    checkin.add_argument("--all", action="store_true", help=_("every active member"))
    checkin.add_argument(
        "--from",
        dest="first_turn",
        type=whole,
        metavar=_("TURN"),
        help=_("a latecomer's first turn"),
    )

    leave = group.add_for_match("leave", _("a player leaves, and keeps the points made"), _leave)
    leave.add_argument("number", metavar=_("NUMBER"))
    leave.add_argument("--after", type=whole, required=True, metavar=_("TURN"))

    withdraw = group.add_for_match("withdraw", _("players did not come after all"), _withdraw)
    withdraw.add_argument("numbers", nargs="+", metavar=_("NUMBER"))

    group.add_for_match("undo", _("take back the last change to the line-up"), _undo)
    group.add_for_match("close", _("make the result official"), _close)
    add_reason(group.add_for_match("reopen", _("open a closed match for a correction"), _reopen))


def _list(context: Context, _arguments: Arguments) -> None:
    listed = matches.every_match(context.desk)
    context.show(lambda _format: matches_report(listed), lambda: json_lists.matches(listed))


def _occasion(arguments: Arguments) -> Match:
    return Match(
        id=new_id(),
        slug=clean(arguments.slug),
        name=parse_text(arguments.name) or clean(arguments.slug),
        date=parse_date(arguments.date),
        place=parse_text(arguments.place),
        season=parse_text(arguments.season),
    )


def _new(context: Context, arguments: Arguments) -> None:
    usual = usual_breaks(arguments.turns)
    match = replace(
        _occasion(arguments),
        turns=arguments.turns,
        breaks=usual if arguments.breaks is None else parse_breaks(arguments.breaks),
        running_totals=arguments.running_totals,
        single_entry=arguments.single_entry,
        second_clerk=arguments.second_clerk,
        prefer_pairs=arguments.pairs,
        tie_break=TieBreak(arguments.tie_break),
        strength_from_results=arguments.strength_from_results,
    )
    if arguments.game != GameKind.MALINO:
        match = _at_tables(matches.blank(context.desk, GameKind(arguments.game)), match, arguments)
    elif (arguments.rounds, arguments.pairing, arguments.table_size) != (None, None, None):
        arguments.usage_error(_("an option does not go with this game"))
    matches.create(context.desk, match)
    context.tell(Receipt(_("The match “{match}” is made.", match=match.slug)))


def _at_tables(blank: Match, asked: Match, arguments: Arguments) -> Match:
    plain = replace(_occasion(arguments), id=asked.id, single_entry=asked.single_entry)
    if asked != plain:
        arguments.usage_error(_("an option does not go with this game"))
    rules = blank.table_rules
    size = rules.table_size if arguments.table_size is None else arguments.table_size
    return replace(
        plain,
        kind=blank.kind,
        single_entry=blank.single_entry or plain.single_entry,
        table_rules=replace(
            rules, pairing=Pairing(arguments.pairing or Pairing.SWISS), table_size=size
        ),
    ).with_rounds(blank.turns if arguments.rounds is None else arguments.rounds)


def _import(context: Context, arguments: Arguments) -> None:
    match, upload = _occasion(arguments), Upload.from_path(arguments.file)
    context.tell(import_old_result(context.desk, match, upload, brief_of(arguments)).receipt())


def _season(context: Context, arguments: Arguments) -> None:
    context.tell(seasons.assign(context.desk, arguments.slug, parse_text(arguments.season)))


def _checkin(context: Context, arguments: Arguments) -> None:
    if arguments.all == bool(arguments.numbers):
        arguments.usage_error(_("give either --all or the players' numbers"))
    desk, slug, turn = context.desk, arguments.slug, arguments.first_turn
    if arguments.all:
        context.tell(checkin.check_in_everyone(desk, slug, turn))
    else:
        context.tell(checkin.check_in(desk, slug, registry.ids_of(desk, arguments.numbers), turn))
    warn_of_outdated_papers(context, slug)


def _leave(context: Context, arguments: Arguments) -> None:
    (player,) = registry.ids_of(context.desk, [arguments.number])
    context.tell(attendance.leave(context.desk, arguments.slug, player, arguments.after))


def _withdraw(context: Context, arguments: Arguments) -> None:
    players = registry.ids_of(context.desk, arguments.numbers)
    context.tell(attendance.withdraw(context.desk, arguments.slug, players))


def _undo(context: Context, arguments: Arguments) -> None:
    context.tell(attendance.undo(context.desk, arguments.slug))
    warn_of_outdated_papers(context, arguments.slug)


def _close(context: Context, arguments: Arguments) -> None:
    context.tell(results.close(context.desk, arguments.slug))


def _reopen(context: Context, arguments: Arguments) -> None:
    context.tell(results.reopen(context.desk, arguments.slug, arguments.reason))
