"""What every change to a line-up shares: its history, its record and its receipt."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tourney.desk import phrases
from tourney.desk.answers import Receipt, revision_of
from tourney.desk.workspace import Sitting
from tourney.domain.lineup import Change, ChangeKind, DrawInputs, Lineup
from tourney.domain.match import Match
from tourney.domain.mates import History
from tourney.domain.mending import overfull_cells
from tourney.domain.record import MatchRecord
from tourney.domain.results import strengths_from
from tourney.language import N_, _, enumeration
from tourney.refusal import Refusal
from tourney.store import journals, matches


def lineup_revision(record: MatchRecord) -> str:
    return revision_of(len(record.changes))


def require_lineup_seen(record: MatchRecord, seen: str | None) -> None:
    """Swaps, draws and undos do something else the second time, so they are never repeated."""
    if seen is not None and seen != lineup_revision(record):
        raise Refusal(_("The line-up has changed meanwhile. Look at it again, and then decide."))


def require_rounds_kept(record: MatchRecord, lineup: Lineup) -> None:
    for player, number in record.schedule.strays(lineup)[:1]:
        raise Refusal(
            _(
                "{player} is drawn for round {n}. Let them stop after it, or take that round back.",
                player=record.labels[player],
                n=number,
            )
        )


def history_before(sitting: Sitting, match: Match) -> History:
    return History.of([journals.lineup(sitting.db, it) for it in _before(sitting, match)])


def strengths_in(sitting: Sitting, record: MatchRecord) -> dict[str, float | None]:
    if not record.goes_by_results:
        return {player.id: player.strength for player in record.players}
    earned = strengths_from(journals.results_of(sitting.db, _before(sitting, record.match)))
    return {player.id: earned.get(player.id) for player in record.players}


def record_change(
    sitting: Sitting,
    record: MatchRecord,
    lineup: Lineup,
    kind: ChangeKind,
    subjects: Sequence[str] = (),
    draw: DrawInputs | None = None,
) -> Receipt:
    """Add the step that leads from the record's line-up to this one."""
    before = record.lineup.places
    placed = tuple(place for player, place in lineup.places.items() if before.get(player) != place)
    removed = tuple(player for player in before if player not in lineup.places)
    if not (placed or removed or draw):
        return Receipt(_("Nothing changed."))
    if overfull := overfull_cells(lineup, record.match.turns):
        raise Refusal(_("Cell {cell} would have more than three players.", cell=overfull[0]))
    require_rounds_kept(record, lineup)
    change = Change(kind, sitting.stamp, tuple(subjects), placed, removed, draw)
    journals.append(sitting.db, record.match, [change])
    entrants = tuple(matches.load_entrants(sitting.db, record.match))
    after = replace(record, players=entrants, changes=(*record.changes, change))
    return Receipt(
        phrases.change(after, change) + ".",
        details=[] if draw else _new_seats(record.lineup, after, kind),
        warnings=phrases.seating_warnings(after),
    )


def _before(sitting: Sitting, match: Match) -> list[Match]:
    """Only Malino's matches have cells, and give a strength."""
    earlier = takewhile(lambda other: other.id != match.id, matches.load(sitting.db))
    return [other for other in earlier if not other.has_rounds]


def _new_seats(before: Lineup, after: MatchRecord, kind: ChangeKind) -> list[str]:
    moved = [
        (after.labels[player], place.cell)
        for player, place in after.lineup.places.items()
        if place.cell and (player not in before.places or before.places[player].cell != place.cell)
    ]
    lines = [_("{player} goes to cell {cell}.", player=label, cell=cell) for label, cell in moved]
    if cells := sorted({cell for _label, cell in moved}):
        advice = (
            N_("Reprint the papers of cell {cells}: the order of their names may have changed.")
            if kind is ChangeKind.SWAP
            else N_("Reprint the papers of cell {cells}, or write the name in.")
        )
        lines.append(_(advice, cells=enumeration(cells)))
    return lines
