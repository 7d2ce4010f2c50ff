"""The rule of the second clerk, for a clerk who also hands in for a cell.

A hand-in is signed by the cell, so the names in the journal cannot show that one person typed both
papers. The clerk's device can: it knows whose secrets it has given.
"""

from collections.abc import Collection

from tourney.desk.core.desk import Desk
from tourney.desk.scoring.stubs import record_of_cell
from tourney.domain.checking.codes import Stub
from tourney.domain.checking.progress import typed_the_other_paper
from tourney.domain.record.match_record import MatchRecord
from tourney.domain.record.scores import Source
from tourney.language import _
from tourney.refusal import Refusal


def handed_in_the_sheet(record: MatchRecord, stub: Stub, own_cells: Collection[int]) -> bool:
    """Whether this strip needs another clerk, because one of `own_cells` handed in its sheet."""
    if not (record.match.second_clerk and stub.source is Source.STRIP and stub.cell in own_cells):
        return False
    return any(
        reading.by_cell
        for participation in record.lineup.on_stub(stub.cell, record.match.block(stub.block))
        for reading in record.readings_of(participation.player, stub.block)
    )


def require_for_stub(desk: Desk, slug: str, stub: Stub, own_cells: Collection[int]) -> None:
    """Refuse a strip on a device that may have handed in its sheet."""
    if stub.cell in own_cells and handed_in_the_sheet(
        _record(desk, slug, stub.cell), stub, own_cells
    ):
        raise Refusal(_("You typed the other paper of this cell. Give this one to another clerk."))


def require_for_hand_in(desk: Desk, slug: str, cell: int, block: int) -> None:
    """Refuse a hand-in from the clerk who typed that block's strips."""
    sheet = Stub(cell, block, Source.SHEET)
    if desk.clerk and typed_the_other_paper(_record(desk, slug, cell), sheet, desk.clerk):
        raise Refusal(_("You typed the other paper of this cell. Give this one to another clerk."))


def _record(desk: Desk, slug: str, cell: int) -> MatchRecord:
    with desk.reading() as tx:
        return record_of_cell(tx, tx.outline(slug), cell)
