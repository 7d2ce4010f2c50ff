"""A spreadsheet of names and scores: ranked as it stands, or taken in as a closed match."""

import datetime
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tourney.desk import phrases
from tourney.desk.core.desk import Desk
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.entrants import admit
from tourney.desk.imports.reviews import ImportOptions, Question, Review, import_table, read_alone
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
from tourney.exchange.headers import Field
from tourney.exchange.layouts import Layout
from tourney.exchange.result_list import RESULT_LIST, listed_result, numbers_are_places
from tourney.exchange.tables import ImportTable
from tourney.exchange.upload import Upload
from tourney.language import _, ngettext
from tourney.refusal import Refusal
from tourney.store import journals, matches, players

_PLACES = "places"
_NAMESPACE = uuid.UUID("5b0c6a52-7d0e-4a55-9f0b-3f6f0d1c9e27")  # drawn once; ids depend on it


def rank_list(upload: Upload, layout: Layout) -> tuple[StandingsList, list[str]]:
    """Without a database. Also gives what the user should know of how the file was read."""
    result, review = read_alone(upload, RESULT_LIST, layout, _as_it_stands)
    review.doubtful += odd_sign_warnings(result.scores)
    file = clean(upload.name)
    now = datetime.datetime.now(datetime.UTC)
    match = Match("", "list", file, now.date())
    record = record_of(result, match, NameOrder.BELGIAN, Stamp("", now), file)
    listing = replace(current(CrossCheck(record)), file=file, notices=tuple(review.doubtful))
    return listing, [*review.doubtful, *review.notes]


def import_old_result(
    desk: Desk, match: Match, upload: Upload, options: ImportOptions | None = None
) -> Review:
    """The match gives the name, date, place and season; the list gives its id and its turns."""
    return import_table(desk, upload, RESULT_LIST, options, partial(_take, match))


def _as_it_stands(table: ImportTable) -> OldResult:
    numbers = table.texts(Field.NUMBER)
    if numbers_are_places(table) and len(set(numbers)) < len(numbers):
        table.ignore(Field.NUMBER)
    result = _listed(table, unnamed=lambda number: Player("", number, "", number))
    for row, text in result.wrong_totals.items():
        table.doubt(row, text + " " + _("The scores count."))
    return result


def _take(match: Match, tx: Transaction, table: ImportTable, review: Review) -> None:
    file, order = clean(review.files[0]), tx.preferences.name_order
    registry = Directory(players.load(tx.db))
    _ask_about_places(table, registry, review)
    result = _listed(table, registry.one_numbered)
    result = _without_absentees(result, table)
    _require_final(result, record_of(result, match, order, tx.stamp, file), table)
    if table.faults:
        return

    # The same list of the same day has the same id, so it cannot count twice.
    lines = sorted(f"{p.number} {p.name} {[*map(str, it)]}" for p, it in result.scores.items())
    match_id = uuid.uuid5(_NAMESPACE, "\n".join([str(match.date), *lines]))
    if twin := next((it for it in matches.load(tx.db) if it.id == str(match_id)), None):
        review.summary = _("This result is here already, as “{match}”.", match=twin.name)
        return
    if matches.find(tx.db, match.slug):
        raise Refusal(
            _("There is a match “{match}” already. To correct it, reopen it.", match=match.slug)
        )

    listed = {replace(p, id=str(uuid.uuid5(match_id, p.id))): s for p, s in result.scores.items()}
    ours = admit(tx, review, list(listed), file, by_name=True)
    scores = {_on_that_day(ours[player.id], player): it for player, it in listed.items()}
    match = replace(match, id=str(match_id))
    record = record_of(replace(result, scores=scores), match, order, tx.stamp, file)
    _store(tx, record)
    review.doubtful += phrases.twins(matches.twins(tx.db, record.match))
    review.summary = ngettext(
        "{match}: a closed match of {n} player.",
        "{match}: a closed match of {n} players.",
        len(scores),
        match=phrases.occasion(match),
    )


def _ask_about_places(table: ImportTable, registry: Directory, review: Review) -> None:
    """Places under "Nr" would become member numbers, and clash with every later list."""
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


def _listed(table: ImportTable, unnamed: Callable[[str], Player]) -> OldResult:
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
    return replace(result, scores={p: it for p, it in result.scores.items() if any(it)})


def _require_final(result: OldResult, record: MatchRecord, table: ImportTable) -> None:
    """A closed match has nothing open, and no figure that the list itself contradicts."""
    for row, text in result.wrong_totals.items():
        table.fault(row, text)
    for problem in CrossCheck(record).problems(result.turns):
        trouble = phrases.trouble(record, problem)
        if problem.kind is ProblemKind.MISSING:
            trouble = _("A score is missing. Write 0 for what was not played.")
        table.fault(
            int(problem.verdict.player), f"{phrases.whereabouts(record, problem)}: {trouble}"
        )


def _on_that_day(ours: Player, listed: Player) -> Player:
    return replace(ours, club=listed.club or ours.club, category=listed.category or ours.category)


def _store(tx: Transaction, record: MatchRecord) -> None:
    matches.save(tx.db, record.match)
    matches.save_entrants(tx.db, record.match, record.players)
    journals.append(tx.db, record.match, record.changes)
    journals.append(tx.db, record.match, record.readings)
    freeze(tx, current(CrossCheck(record)), official=True)
