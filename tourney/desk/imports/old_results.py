"""A spreadsheet of names and scores: ranked as it stands, or taken in as a closed match."""

import datetime
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tourney.desk import phrases
from tourney.desk.imports.entrants import admit
from tourney.desk.imports.reviews import Brief, Question, Review, import_table, read_alone
from tourney.desk.results import Bulletin, current, freeze
from tourney.desk.workspace import Desk, Sitting
from tourney.domain.crosscheck import CrossCheck
from tourney.domain.directory import Directory
from tourney.domain.match import Match
from tourney.domain.names import NameOrder
from tourney.domain.old_results import OldResult, record_of
from tourney.domain.players import Player
from tourney.domain.record import MatchRecord
from tourney.domain.scores import Stamp
from tourney.domain.standings import ProblemKind
from tourney.domain.text import clean
from tourney.exchange.headers import Field
from tourney.exchange.layouts import Layout
from tourney.exchange.result_list import RESULT_LIST, listed_result, numbers_are_places
from tourney.exchange.tables import Table
from tourney.exchange.upload import Upload
from tourney.language import _, ngettext
from tourney.refusal import Refusal
from tourney.store import journals, matches, players

_PLACES = "places"
_NAMESPACE = uuid.UUID("5b0c6a52-7d0e-4a55-9f0b-3f6f0d1c9e27")  # drawn once; ids depend on it


def rank_list(upload: Upload, layout: Layout) -> tuple[Bulletin, list[str]]:
    """Without a database. Also gives what the user should know of how the file was read."""
    result, review = read_alone(upload, RESULT_LIST, layout, _as_it_stands)
    file = clean(upload.name)
    now = datetime.datetime.now(datetime.UTC)
    match = Match("", "list", file, now.date())
    record = record_of(result, match, NameOrder.BELGIAN, Stamp("", now), file)
    bulletin = replace(current(CrossCheck(record)), file=file, notices=tuple(review.doubtful))
    return bulletin, [*review.doubtful, *review.notes]


def import_old_result(
    desk: Desk, match: Match, upload: Upload, brief: Brief | None = None
) -> Review:
    """The match gives the name, date, place and season; the list gives its id and its turns."""
    return import_table(desk, upload, RESULT_LIST, brief, partial(_take, match))


def _as_it_stands(table: Table) -> OldResult:
    numbers = table.texts(Field.NUMBER)
    if numbers_are_places(table) and len(set(numbers)) < len(numbers):
        table.ignore(Field.NUMBER)
    result = _listed(table, unnamed=lambda number: Player("", number, "", number))
    for row, text in result.wrong_totals.items():
        table.doubt(row, text + " " + _("The scores count."))
    return result


def _take(match: Match, sitting: Sitting, table: Table, review: Review) -> None:
    file, order = clean(review.files[0]), sitting.preferences.name_order
    registry = Directory(players.load(sitting.db))
    _ask_about_places(table, registry, review)
    result = _listed(table, registry.one_numbered)
    result = _without_absentees(result, table)
    _require_final(result, record_of(result, match, order, sitting.stamp, file), table)
    if table.faults:
        return

    # The same list of the same day has the same id, so it cannot count twice.
    lines = sorted(f"{p.number} {p.name} {[*map(str, it)]}" for p, it in result.scores.items())
    match_id = uuid.uuid5(_NAMESPACE, "\n".join([str(match.date), *lines]))
    if twin := next((it for it in matches.load(sitting.db) if it.id == str(match_id)), None):
        review.summary = _("This result is here already, as “{match}”.", match=twin.name)
        return
    if matches.find(sitting.db, match.slug):
        raise Refusal(
            _("There is a match “{match}” already. To correct it, reopen it.", match=match.slug)
        )

    listed = {replace(p, id=str(uuid.uuid5(match_id, p.id))): s for p, s in result.scores.items()}
    ours = admit(sitting, review, list(listed), file, by_name=True)
    scores = {_on_that_day(ours[player.id], player): it for player, it in listed.items()}
    match = replace(match, id=str(match_id))
    record = record_of(replace(result, scores=scores), match, order, sitting.stamp, file)
    _store(sitting, record)
    review.doubtful += phrases.twins(matches.twins(sitting.db, record.match))
    review.summary = ngettext(
        "{match}: a closed match of {n} player.",
        "{match}: a closed match of {n} players.",
        len(scores),
        match=phrases.occasion(match),
    )


def _ask_about_places(table: Table, registry: Directory, review: Review) -> None:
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


def _listed(table: Table, unnamed: Callable[[str], Player]) -> OldResult:
    result = listed_result(table, unnamed)
    if not table.faults and not any(map(any, result.scores.values())):
        raise Refusal(_("The list has no scores."))
    return result


def _without_absentees(result: OldResult, table: Table) -> OldResult:
    for player in (player for player, jottings in result.scores.items() if not any(jottings)):
        table.doubt(
            int(player.id), _("{player} has no score, and is left out.", player=player.name)
        )
    return replace(result, scores={p: it for p, it in result.scores.items() if any(it)})


def _require_final(result: OldResult, record: MatchRecord, table: Table) -> None:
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


def _store(sitting: Sitting, record: MatchRecord) -> None:
    matches.save(sitting.db, record.match)
    matches.save_entrants(sitting.db, record.match, record.players)
    journals.append(sitting.db, record.match, record.changes)
    journals.append(sitting.db, record.match, record.readings)
    freeze(sitting, current(CrossCheck(record)), official=True)
