"""Reading a table that holds one match's result, with the questions that it can raise."""

import datetime
from collections import Counter
from functools import partial

from tourney.desk import phrases
from tourney.desk.imports.import_report import ImportReport
from tourney.desk.imports.questions import Question
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.players.directory import Directory
from tourney.domain.players.names import NameOrder
from tourney.domain.players.player import Player
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.old_results import OldResult, record_of
from tourney.domain.record.scores import Stamp
from tourney.domain.record.standings import ProblemKind
from tourney.exchange.lists.own_places import (
    compare_places,
    doubt_ranking_points,
    numbers_are_places,
    numbers_follow_totals,
    numbers_have_ties,
    ranks_of,
)
from tourney.exchange.lists.result_list import listed_result
from tourney.exchange.tables.table import ImportTable, titles_in_words
from tourney.exchange.tables.titles import SCORE_FIELDS, Field
from tourney.language import _

_PLACES, _RUNNING = "places", "running"
_FEWEST_REPEATS, _SHARE_OF_REPEATS = 3, 0.2  # Namesakes and rows typed twice are rarer than this.


def read_final_result(table: ImportTable, registry: Directory, report: ImportReport) -> OldResult:
    """Read a result that is to be official, and note a fault for whatever keeps it from that.

    Players without a score are still in it.
    """
    ask_about_places(table, registry, report)
    result = listed_result(table, registry.one_numbered, partial(ask_if_running, report))
    _ask_about_repeated_names(table, result, report)
    for row, text in result.wrong_totals.items():
        table.fault(row, text)
    record = unsaved_record(result.only(result.totals), "")
    for problem in CrossCheck(record).problems(result.turns):
        trouble = phrases.trouble(record, problem)
        if problem.kind is ProblemKind.MISSING:
            trouble = _("A score is missing. Write 0 for what was not played.")
        table.fault(int(problem.verdict.player), f"{phrases.location(record, problem)}: {trouble}")
    compare_with_own_places(table, result)
    return result


def read_for_ranking(table: ImportTable) -> OldResult:
    """Read a result that will not be stored. Nothing is asked, and a wrong total only warns."""

    def say_that_they_rise() -> bool:
        table.doubt(
            None,
            _rising_figures() + " " + _("They are added up. A column “total” would settle it."),
        )
        return False

    if numbers_are_places(table) and numbers_have_ties(table):
        table.ignore(Field.NUMBER)
    result = listed_result(table, lambda number: Player("", number, "", number), say_that_they_rise)
    for row, text in result.wrong_totals.items():
        table.doubt(row, text + " " + _("The scores count."))
    compare_with_own_places(table, result)
    return result


def without_scores(table: ImportTable) -> str:
    """Say where the scores of a table were looked for in vain, and what can be done about it."""
    columns = [f"“{title}”" for (field, _n), title in table.titles.items() if field in SCORE_FIELDS]
    sentences = [
        _("The list has no scores under {columns}.", columns=phrases.some(columns)),
        titles_in_words(table.header),
        _(
            "It needs a column “total”, or one for each block or evening, with a score beside "
            "a name. Fill those in, or say which column has them: on screen under "
            "“How the file is read”, or with --column."
        ),
    ]
    return " ".join(filter(None, sentences))


def unsaved_record(result: OldResult, file: str) -> MatchRecord:
    """Return a result as the record of a match of today, to be checked or ranked."""
    now = datetime.datetime.now(datetime.UTC)
    return record_of(
        result, Match("", "list", file, now.date()), NameOrder.BELGIAN, Stamp("", now), file
    )


def compare_with_own_places(table: ImportTable, result: OldResult) -> None:
    if not table.faults:
        doubt_ranking_points(table)
        compare_places(table, ranks_of(result), _("Tourney puts the highest total first."))


def ask_about_places(table: ImportTable, registry: Directory, report: ImportReport) -> None:
    """Ask whether a number column that counts 1, 2, 3… holds places, and ignore it if so.

    Places under "Nr" would otherwise become member numbers, and clash with every later list.
    """
    if not numbers_are_places(table):
        return
    numbered = zip(table.texts(Field.NUMBER), table.lines, strict=True)
    fitting = [
        registry.exactly(number) in registry.named(" ".join(table.name_in(line)))
        for number, line in numbered
        if registry.exactly(number)
    ]
    if fitting and all(fitting) and not numbers_have_ties(table):
        return
    text = _("The column “{column}” counts 1, 2, 3…", column=table.titles[Field.NUMBER, 0])
    options = {
        _PLACES: _("These are places: ignore them."),
        "members": _("These are member numbers."),
    }
    default = _PLACES if numbers_have_ties(table) or numbers_follow_totals(table) else None
    if report.ask(Question("numbers", text, options, default)) in (_PLACES, None):
        table.ignore(Field.NUMBER)


def ask_if_running(report: ImportReport) -> bool:
    options = {
        _RUNNING: _("They are running totals: each includes the ones before it."),
        "separate": _("They are separate scores: add them up."),
    }
    return report.ask(Question("figures", _rising_figures(), options)) == _RUNNING


def _ask_about_repeated_names(table: ImportTable, result: OldResult, report: ImportReport) -> None:
    """Ask before several results in one table are taken for a single match full of namesakes."""
    counts = Counter((player.name, player.number, player.club) for player in result.totals)
    names = [name for (name, _number, _club), count in counts.items() if count > 1]
    if len(names) < max(_FEWEST_REPEATS, _SHARE_OF_REPEATS * len(counts)):
        return
    text = _(
        "Several players have more than one row: {players}. If these are several evenings, put a "
        "date above each. Then give no date on screen, or use the command “history”.",
        players=phrases.some(names),
    )
    where = table.header.part or table.header.sheet
    options = {"namesakes": _("It is one match, and they are namesakes.")}
    report.ask(Question("rows", f"{where}: {text}" if where else text, options))


def _rising_figures() -> str:
    return _("Each player's figures rise from column to column, as running totals do.")
