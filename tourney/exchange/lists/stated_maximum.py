"""Finding a game's maximum in a table: in a row, a column or a cell that is called so."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from tourney.domain.record.old_results import OldResult
from tourney.domain.record.scores import HIGHEST_SCORE
from tourney.exchange.tables.cells import cell_at, is_whole, number_in, shown
from tourney.exchange.tables.row_kinds import RowKind
from tourney.exchange.tables.row_labels import is_maximum_label
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import NUMBERED_FIELDS, Field
from tourney.language import _, enumeration

_IN_ONE_CELL = re.compile(r"\b(?:max\w*\.?|top)(?: ?score)?[ :=]*([0-9]{2,4})\b", re.IGNORECASE)


def maxima_of_result(table: ImportTable, is_running: bool) -> set[int]:
    """Return each figure that a table with one result gives as its maximum."""
    return {*_in_rows(table, is_running), *_beside_the_list(table), *_in_column(table)}


def maxima_of_evening(table: ImportTable, position: int) -> set[int]:
    """Return each figure that a season's table gives as the maximum of the evening in a column."""
    above = (cells for _number, cells in table.header.above if any(map(is_maximum_label, cells)))
    figures = (_maximum_in(cell_at(cells, position)) for cells in (*above, *_maximum_rows(table)))
    in_title = _IN_ONE_CELL.findall(cell_at(table.header.titles, position))
    return {*filter(None, figures), *map(int, in_title)}


def with_maximum(result: OldResult, maxima: set[int]) -> tuple[OldResult, str]:
    """Return the result with its maximum, and a warning if that is not to be trusted."""
    best = max(result.totals.values(), default=0)
    if len(maxima) > 1:
        figures = enumeration(sorted(maxima))
        return result, _("The maximum is given as {figures}, so none is used.", figures=figures)
    maximum = min(maxima, default=None)
    if maximum and maximum < best:
        warning = _(
            "The maximum of {maximum} is not used: someone has {best}.", maximum=maximum, best=best
        )
        return result, warning
    if maximum and maximum == best:
        warning = _(
            "The maximum of {maximum} is also the winner's score. Is it right?", maximum=maximum
        )
        return replace(result, maximum=maximum), warning
    return replace(result, maximum=maximum), ""


def _maximum_rows(table: ImportTable) -> list[list[str]]:
    return [row.cells for row in table.rows if row.kind is RowKind.MAXIMUM]


def _in_rows(table: ImportTable, is_running: bool) -> Iterator[int]:
    """Yield the total of each row for the maximum, or else what its blocks or turns come to."""
    positions = {meaning: position for position, meaning in table.header.meanings.items()}
    groups = [[positions[Field.TOTAL, 0]] if table.has(Field.TOTAL) else []]
    groups += [[positions[field, n] for n in table.filled(field)] for field in NUMBERED_FIELDS]
    for cells in _maximum_rows(table):
        figures = [
            [_maximum_in(cell_at(cells, position)) or 0 for position in group] for group in groups
        ]
        if parts := next((parts for parts in figures if parts and all(parts)), None):
            yield max(parts) if is_running else min(sum(parts), HIGHEST_SCORE)
        elif not any(map(any, figures)):
            yield from _after_a_label(cells)


def _beside_the_list(table: ImportTable) -> Iterator[int]:
    """Yield each maximum that is written above the list, in a title, or in its margin."""
    header = table.header
    above, margin = [cells for _number, cells in header.above], max(header.meanings) + 1
    for cells in (*above, header.titles[margin:], *(row.cells[margin:] for row in table.rows)):
        yield from _after_a_label(cells)
    remarks = [row.cells for row in table.rows if row.kind in (RowKind.TEXT, RowKind.MAXIMUM)]
    for cells in (*above, [table.titles.get((Field.TOTAL, 0), "")], *remarks):
        yield from (int(figure) for cell in cells for figure in _IN_ONE_CELL.findall(shown(cell)))


def _in_column(table: ImportTable) -> Iterator[int]:
    return filter(None, map(_maximum_in, table.texts(Field.MAXIMUM)))


def _after_a_label(cells: list[str]) -> Iterator[int]:
    """Yield the figure after a label such as "Maximum", or the total after its parts."""
    filled = [*filter(None, map(shown, cells))]
    for index, label in enumerate(filled):
        run = [*takewhile(is_whole, filled[index + 1 :])]
        *parts, last = [_maximum_in(cell) or 0 for cell in run] or [0]
        if is_maximum_label(label) and last and (not parts or sum(parts) == last):
            yield last


def _maximum_in(cell: str) -> int | None:
    figure = int(number_in(cell) or 0) if is_whole(cell) else 0
    return figure if 0 < figure <= HIGHEST_SCORE else None
