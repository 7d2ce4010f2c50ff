"""Which printed papers no longer show the line-up."""

from collections.abc import Mapping

from tourney.domain.record.lineup import Lineup
from tourney.domain.record.outline import MatchOutline

EVERY_CELL = 0


def outdated_cells(record: MatchOutline, printed: Mapping[int, int]) -> list[int]:
    """Return the cells whose papers lack a name that they need, or that have no papers.

    `printed` gives the length of the line-up's journal when a cell, or EVERY_CELL, was last
    printed. It is empty if nothing was printed, and then no paper is out of date.
    """
    if not printed or record.official:
        return []
    moments = {c: printed.get(c, printed.get(EVERY_CELL, 0)) for c in record.lineup.cells}
    lineups = {
        length: Lineup.replay(record.changes[:length])
        for length in set(moments.values()) - {len(record.changes)}
    }
    return [
        cell
        for cell, length in moments.items()
        if length in lineups and not _still_fits(record, lineups[length], cell)
    ]


def _still_fits(record: MatchOutline, then: Lineup, cell: int) -> bool:
    """Whether papers that were printed for the line-up `then` can still be used for a cell.

    A name too many does no harm, and a blank column has room for one name to be written in.
    """
    now = record.lineup
    if then.cells.get(cell) == now.cells[cell]:
        return True
    if cell not in then.cells:
        return False
    blank = {chair for chair, sitters in enumerate(then.chairs(cell), 1) if not sitters}
    blank -= {chair for chair, sitters in enumerate(now.chairs(cell), 1) if len(sitters) > 1}

    def boxes(lineup: Lineup) -> set[tuple[int, int | None, str]]:
        return {
            (block.number, p.chair_at(block.last), p.player)
            for block in record.match.blocks
            for p in lineup.on_stub(cell, block)
        }

    return all(chair in blank for _block, chair, _player in boxes(now) - boxes(then))
