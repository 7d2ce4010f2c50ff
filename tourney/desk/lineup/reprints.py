"""Tracking when each cell's papers were printed, so that outdated ones can be pointed out."""

from collections.abc import Sequence
from contextlib import suppress

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt
from tourney.desk.core.transaction import Transaction
from tourney.desk.lineup.lineup_changes import require_lineup_seen
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.seating.reprints import EVERY_CELL, outdated_cells
from tourney.language import _
from tourney.refusal import Refusal
from tourney.store import printed


def outdated(desk: Desk, slug: str) -> list[int]:
    """Return the cells whose papers lack a name that they need, or that have no papers."""
    with desk.reading() as tx:
        record = tx.outline(slug)
        return outdated_cells(record, printed.load(tx.db, record.match))


def note_papers(desk: Desk, record: MatchRecord, cells: Sequence[int] | None = None) -> None:
    """Remember that the papers of some cells, or of all, were printed from this record."""
    if record.official:
        return
    # Paper is most needed when the file cannot be written, so that must not stop the printing.
    with suppress(Refusal), desk.writing() as tx:
        if not printed.load(tx.db, record.match):  # The other cells may be on blank sets.
            assume_printed_at_the_draw(tx, record)
        for cell in cells or [EVERY_CELL]:
            printed.save(tx.db, record.match, cell, len(record.changes))


def note_blank_sets(desk: Desk, record: MatchRecord) -> None:
    """Remember that sets without names were printed. The hall can then start with the draw."""
    with suppress(Refusal), desk.writing() as tx:
        printed.save_blank_sets(tx.db, record.match)


def note_seating(desk: Desk, record: MatchRecord) -> None:
    """Remember that the seating list was printed, if nothing was printed before.

    Blank sets get their names from the first seating list, so it counts as printing the papers.
    """
    with desk.reading() as tx:
        is_first = not printed.load(tx.db, record.match)
    if is_first:
        note_papers(desk, record)


def note_corrected_by_hand(
    desk: Desk, slug: str, cell: int | None, seen: str | None = None
) -> Receipt:
    """Note that the secretary corrected the papers of one cell, or of all, by hand."""
    with desk.writing() as tx:
        record = tx.outline(slug)
        require_lineup_seen(record, seen)
        printed.save(tx.db, record.match, cell or EVERY_CELL, len(record.changes))
    return Receipt(_("Noted: the papers were corrected by hand."))


def assume_printed_at_the_draw(tx: Transaction, record: MatchRecord) -> None:
    """Record all papers as printed right after the last draw, if there was one.

    This is for papers that were printed elsewhere, at a moment that this laptop cannot know.
    """
    if draws := [length for length, change in enumerate(record.changes, 1) if change.draw]:
        printed.save(tx.db, record.match, EVERY_CELL, draws[-1])
