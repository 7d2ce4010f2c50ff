"""Ranking a spreadsheet of names and scores as it stands, or importing it as a closed match."""

import datetime
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.entrants import admit
from tourney.desk.imports.reviews import (
    ImportOptions,
    ImportReport,
    Question,
    import_table,
    read_without_database,
)
from tourney.desk.match_bin import free_up
from tourney.desk.matches import twin_warnings
from tourney.desk.players.name_warnings import odd_sign_warnings
from tourney.desk.results.announcing import freeze
from tourney.desk.results.lists import StandingsList, current
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.players.directory import Directory
from tourney.domain.players.names import NameOrder
from tourney.domain.players.player import Player
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.old_results import OldResult, record_of
from tourney.domain.record.scores import Stamp
from tourney.domain.record.standings import ProblemKind
from tourney.domain.text import clean
from tourney.exchange.lists.result_list import RESULT_LIST, listed_result, numbers_are_places
from tourney.exchange.tables.headers import ColumnChoices
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import Field
from tourney.exchange.upload import Upload
from tourney.language import _, ngettext
from tourney.refusal import Refusal
from tourney.store import journals, matches, players

_PLACES = "places"
# This value is arbitrary, but must never change: the ids of imported matches depend on it.
_NAMESPACE = uuid.UUID("5b0c6a52-7d0e-4a55-9f0b-3f6f0d1c9e27")


def rank_list(upload: Upload, layout: ColumnChoices) -> tuple[StandingsList, list[str]]:
    """Rank a list without a database. Return the standings, and remarks on how it was read."""
    result, review = read_without_database(upload, RESULT_LIST, layout, _read_for_ranking)
    review.doubtful += odd_sign_warnings(result.scores)
    file = clean(upload.name)
    now = datetime.datetime.now(datetime.UTC)
    match = Match("", "list", file, now.date())
    record = record_of(result, match, NameOrder.BELGIAN, Stamp("", now), file)
    listing = replace(current(CrossCheck(record)), file=file, notices=tuple(review.doubtful))
    return listing, [*review.doubtful, *review.notes]


def import_old_result(
    desk: Desk, match: Match, upload: Upload, options: ImportOptions | None = None
) -> ImportReport:
    """Import a list of names and scores as a closed match.

    `match` gives the name, date, place and season. The id and the turns come from the list.
    """
    return import_table(desk, upload, RESULT_LIST, options, partial(_import_result, match))


def _read_for_ranking(table: ImportTable) -> OldResult:
    """Read a result that will not be stored, so that a wrong total is only a warning."""
    numbers = table.texts(Field.NUMBER)
    if numbers_are_places(table) and len(set(numbers)) < len(numbers):
        table.ignore(Field.NUMBER)
    result = _read_result(table, unnamed=lambda number: Player("", number, "", number))
    for row, text in result.wrong_totals.items():
        table.doubt(row, text + " " + _("The scores count."))
    return result


def _import_result(match: Match, tx: Transaction, table: ImportTable, review: ImportReport) -> None:
    file, order = clean(review.files[0]), tx.preferences.name_order
    registry = Directory(players.load(tx.db))
    _ask_about_places(table, registry, review)
    result = _read_result(table, registry.one_numbered)
    result = _without_absentees(result, table)
    _require_final(result, record_of(result, match, order, tx.stamp, file), table)
    if table.faults:
        return

    # The same list of the same day has the same id, so it cannot count twice.
    lines = sorted(
        f"{player.number} {player.name} {[*map(str, written_scores)]}"
        for player, written_scores in result.scores.items()
    )
    match_id = uuid.uuid5(_NAMESPACE, "\n".join([str(match.date), *lines]))
    binned = {other.id for other in matches.in_bin(tx.db)}
    while str(match_id) in binned:  # What is in the bin does not count, so it can come in anew.
        match_id = uuid.uuid5(match_id, "again")
    if twin := next((other for other in matches.load(tx.db) if other.id == str(match_id)), None):
        review.summary = _("This result is here already, as “{match}”.", match=twin.name)
        return
    if matches.find(tx.db, match.slug):
        raise Refusal(
            _("There is a match “{match}” already. To correct it, reopen it.", match=match.slug)
        )

    review.notes += free_up(tx, match.slug)
    listed = {
        replace(player, id=str(uuid.uuid5(match_id, player.id))): written_scores
        for player, written_scores in result.scores.items()
    }
    ours = admit(tx, review, list(listed), file, by_name=True)
    scores = {
        _with_listed_details(ours[player.id], player): written_scores
        for player, written_scores in listed.items()
    }
    match = replace(match, id=str(match_id))
    record = record_of(replace(result, scores=scores), match, order, tx.stamp, file)
    _store(tx, record)
    review.doubtful += twin_warnings(tx, record.match)
    review.summary = ngettext(
        "{match}: a closed match of {n} player.",
        "{match}: a closed match of {n} players.",
        len(scores),
        match=phrases.match_caption(match),
    )


def _ask_about_places(table: ImportTable, registry: Directory, review: ImportReport) -> None:
    """Ask whether a number column that counts 1, 2, 3… holds places, and ignore it if so.

    Places under "Nr" would otherwise become member numbers, and clash with every later list.
    """
    if not numbers_are_places(table):
        return
    first = registry.exactly("1")
    if first and first in registry.named(" ".join(table.name_in(table.lines[0]))):
        return
    text = _("The column “{column}” counts 1, 2, 3…", column=table.titles[Field.NUMBER, 0])
    options = {
        _PLACES: _("These are places: ignore them."),
        "members": _("These are member numbers."),
    }
    if review.ask(Question("numbers", text, options)) in (_PLACES, None):
        table.ignore(Field.NUMBER)


def _read_result(table: ImportTable, unnamed: Callable[[str], Player]) -> OldResult:
    result = listed_result(table, unnamed)
    if not table.faults and not any(map(any, result.scores.values())):
        raise Refusal(_("The list has no scores."))
    return result


def _without_absentees(result: OldResult, table: ImportTable) -> OldResult:
    for player in (
        player for player, written_scores in result.scores.items() if not any(written_scores)
    ):
        table.doubt(
            int(player.id), _("{player} has no score, and is left out.", player=player.name)
        )
    present = {player: scores for player, scores in result.scores.items() if any(scores)}
    return replace(result, scores=present)


def _require_final(result: OldResult, record: MatchRecord, table: ImportTable) -> None:
    """Note a fault for each wrong total and open problem, which a closed match cannot have."""
    for row, text in result.wrong_totals.items():
        table.fault(row, text)
    for problem in CrossCheck(record).problems(result.turns):
        trouble = phrases.trouble(record, problem)
        if problem.kind is ProblemKind.MISSING:
            trouble = _("A score is missing. Write 0 for what was not played.")
        table.fault(
            int(problem.verdict.player), f"{phrases.whereabouts(record, problem)}: {trouble}"
        )


def _with_listed_details(ours: Player, listed: Player) -> Player:
    """Return the registered player with that day's club and category, if the list has them."""
    return replace(ours, club=listed.club or ours.club, category=listed.category or ours.category)


def _store(tx: Transaction, record: MatchRecord) -> None:
    matches.save(tx.db, record.match)
    matches.save_entrants(tx.db, record.match, record.players)
    journals.append(tx.db, record.match, record.changes)
    journals.append(tx.db, record.match, record.readings)
    journals.append(tx.db, record.match, record.tops)
    freeze(tx, current(CrossCheck(record)), official=True)
