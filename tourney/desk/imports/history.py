"""Importing whole seasons from a club's workbooks. Each evening becomes a closed match."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tourney.desk.competitions import rankings
from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.closed_matches import with_our_players
from tourney.desk.imports.entrants import admit
from tourney.desk.imports.evening_dates import DatedEvening, dated
from tourney.desk.imports.import_report import ImportOptions, ImportReport
from tourney.desk.imports.questions import Question
from tourney.desk.imports.read_results import season_grids, summary_of
from tourney.desk.imports.remembered_choices import remember, with_remembered
from tourney.desk.imports.result_tables import without_scores
from tourney.desk.imports.season_matches import Evening, take_in
from tourney.desk.imports.standings_so_far import without_standings
from tourney.desk.imports.table_imports import reporting_on_tables
from tourney.desk.imports.workbooks import ListedEvening, Worksheet, evenings_in, worksheets_in
from tourney.domain.players.directory import Directory
from tourney.domain.players.player import Player
from tourney.exchange.lists.own_places import compare_places
from tourney.exchange.lists.season_list import SEASON_LIST
from tourney.exchange.tables.titles import Field
from tourney.exchange.upload import Upload
from tourney.language import _, ngettext
from tourney.refusal import Refusal
from tourney.store import players

ZERO, ABSENT, SCORE = "zero", "absent", "score"  # The question what a 0 means, and its answers.

_Ours = dict[str, dict[str, Player]]  # The registry's player, by the id of a table and a row.


def import_history(
    desk: Desk, uploads: Sequence[Upload], season: str = "", options: ImportOptions | None = None
) -> ImportReport:
    """Import the evenings in these workbooks together: either all of them, or none.

    Without a `season`, each evening goes in the one that its file names or its date suggests.
    """
    report = ImportReport(
        [upload.name for upload in uploads], options or ImportOptions(), SEASON_LIST
    )
    with report.noting_refusals():
        sheets = worksheets_in(uploads, with_remembered(desk, report.options.layout), report)
        with report.writing(desk) as tx, reporting_on_tables(report):
            _import_sheets(tx, sheets, season, report)
            if report.options.is_previewed:
                remember(tx, [sheet.table for sheet in sheets])
    return report


def _import_sheets(
    tx: Transaction, sheets: Sequence[Worksheet], season: str, report: ImportReport
) -> None:
    registry, listed = Directory(players.load(tx.db)), list[ListedEvening]()
    for sheet in sheets:
        with report.noting_refusals(sheet.found.prefix):
            listed += evenings_in(sheet, registry, report)
    if report.wrong or any(sheet.table.faults for sheet in sheets):
        return
    if not listed:
        raise Refusal(sheets[0].found.prefix + without_scores(sheets[0].table))
    with_scores = {evening.sheet.id for evening in listed}
    for sheet in sheets:
        if sheet.id not in with_scores:
            sheet.table.doubt(None, _("The list has no scores."))
    evenings = dated(tx, _without_absentees(tx, listed, report), season, report)
    evenings = without_standings(evenings, report)
    ours = _admit_players(tx, evenings, report)
    ready = [
        Evening(evening, with_our_players(evening.listed.result, ours[evening.listed.sheet.id]))
        for evening in evenings
    ]
    take_in(tx, ready, report)
    if not report.unanswered:
        _compare_places(tx, evenings, ours)
    report.notes[:0] = [
        grid.description for grid in season_grids(report.results) if grid.description
    ]
    report.summary = summary_of(Counter(result.outcome for result in report.results))


def _without_absentees(
    tx: Transaction, evenings: list[ListedEvening], report: ImportReport
) -> list[ListedEvening]:
    """Ask once what a 0 means, and leave those players out unless it is a score."""
    zeros = sum(not total for evening in evenings for total in evening.result.totals.values())
    if not zeros:
        return evenings
    text = ngettext(
        "There is {n} score of 0. What does a 0 mean?",
        "There are {n} scores of 0. What does a 0 mean?",
        zeros,
    )
    options = {
        ABSENT: _("The player was absent."),
        SCORE: _("The player came, and scored nothing."),
    }
    question = Question(ZERO, text, options, option="--zero ")
    # A script must always say it, but on screen the last answer is ticked for the user to see.
    answer = (
        report.ask_once(tx, question, ZERO) if report.options.is_previewed else report.ask(question)
    )
    if answer == SCORE:
        return evenings
    return [
        replace(
            evening,
            result=evening.result.only(
                [player for player, total in evening.result.totals.items() if total]
            ),
        )
        for evening in evenings
    ]


def _admit_players(
    tx: Transaction, evenings: Sequence[DatedEvening], report: ImportReport
) -> _Ours:
    """Find or add the players of each table. The newest goes first, for its clubs and spellings."""
    rows: defaultdict[str, dict[Player, None]] = defaultdict(dict)
    sheets: dict[str, Worksheet] = {}
    for evening in sorted(
        evenings, key=lambda evening: evening.date or datetime.date.min, reverse=True
    ):
        sheet = sheets.setdefault(evening.listed.sheet.id, evening.listed.sheet)
        rows[sheet.id] |= dict.fromkeys(evening.listed.result.scores)
    seen, ours = dict[Player, Player](), _Ours()
    for sheet in sheets.values():
        keys = {player.id: replace(player, id="") for player in rows[sheet.id]}
        known = {seen[key].id for key in keys.values() if key in seen}
        # Most evenings have only familiar names, and then the registry need not be searched again.
        if len(known) < len(keys):
            listed = [replace(player, id=sheet.id_for(player.id)) for player in rows[sheet.id]]
            found = admit(tx, report, listed, sheet.file, by_name=True)
            ours[sheet.id] = {row: found[sheet.id_for(row)] for row in keys}
            seen |= {key: ours[sheet.id][row] for row, key in keys.items()}
        else:
            ours[sheet.id] = {row: seen[key] for row, key in keys.items()}
    return ours


def _compare_places(tx: Transaction, evenings: Sequence[DatedEvening], ours: _Ours) -> None:
    """Hold the places in each season's table against Tourney's table of that season."""
    for sheet_id, group in groupby(evenings, lambda evening: evening.listed.sheet.id):
        first, *others = group
        sheet = first.listed.sheet
        if not (sheet.has_columns and sheet.table.has(Field.PLACE)):
            continue
        ranks = rankings.ranks_in(tx, first.season)
        listed = {player for evening in (first, *others) for player in evening.listed.result.scores}
        in_order = sorted(listed, key=lambda player: int(player.id))
        advice = _("The season's rules decide the places, and can be changed under Competitions.")
        compare_places(
            sheet.table,
            {player: ranks.get(ours[sheet_id][player.id].id) for player in in_order},
            advice,
        )
