"""LibreOffice's spreadsheets, read as the text that their cells show.

ODS writes equal neighbours once, with a count. An empty stretch can be a million rows long, so it
is counted and never unfolded.
"""

import datetime
import io
import re
from collections.abc import Iterator
from itertools import repeat

from odfdo import Document, Element

from tourney.exchange.formats.grids import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    Grid,
    Rows,
    damage_refused,
    date_cell,
    error_cell,
    number_cell,
    too_many_sheets,
    uncalculated_cell,
    within_limits,
)

_FILLED = "*/text:p or */@office:value-type"


def ods_grids(content: bytes) -> list[Grid]:
    """Return a grid for each visible worksheet."""
    document = Document(io.BytesIO(content))
    with damage_refused(TypeError):  # This is how odfdo says that there is no body.
        body = document.body
    if len(body.tables) > MOST_SHEETS:
        raise too_many_sheets()
    return [
        Grid(table.name or "?", _rows(table), _height(table), [*_merged(table)], _hidden(table))
        for table in body.tables
        if document.get_table_displayed(table)
    ]


def _numbered_rows(table: Element) -> Iterator[tuple[range, Element]]:
    first = 1
    for row in table.get_elements(".//table:table-row"):
        yield range(first, first := first + _count(row, "rows-repeated")), row


def _placed_cells(row: Element) -> Iterator[tuple[range, Element]]:
    first = 0
    for cell in row.children:
        yield range(first, first := first + _count(cell, "columns-repeated")), cell


def _height(table: Element) -> int:
    """Count the rows that are not empty. To save time, stop a little past the limit."""
    rows = table.get_elements(
        f"descendant::table:table-row[{_FILLED}][position() < {MOST_ROWS + 100}]"
    )
    return sum(_count(row, "rows-repeated") for row in rows)


def _merged(table: Element) -> Iterator[tuple[int, range]]:
    is_tall = "*[@table:number-rows-spanned > 1]"
    for rows, row in (
        _numbered_rows(table) if table.get_element("descendant::table:covered-table-cell") else ()
    ):
        for columns, cell in _placed_cells(row) if row.get_element(is_tall) else ():
            yield columns.start, range(rows.start, rows.start + _count(cell, "rows-spanned"))


def _hidden(table: Element) -> list[range]:
    if table.get_element("descendant::table:table-row[@table:visibility]") is None:
        return []
    return [
        rows
        for rows, row in _numbered_rows(table)
        if row.get_attribute_string("table:visibility") in ("collapse", "filter")
    ]


def _rows(table: Element) -> Rows:
    with damage_refused():
        for numbers, row in _numbered_rows(table):
            cells: list[str] = []
            for columns, cell in _placed_cells(row):
                if text := _text(cell):
                    cells += repeat("", min(columns.start, MOST_COLUMNS) - len(cells))
                    cells += repeat(text, min(len(columns), MOST_COLUMNS + 1))
                    within_limits(numbers.start, cells)
            yield from (within_limits(number, cells) for number in (numbers if cells else ()))


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:number-{attribute}") or 1))


def _text(cell: Element) -> str:
    kind = cell.get_attribute_string("office:value-type")
    shown = " ".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    if cell.get_attribute_string("calcext:value-type") == "error":
        return error_cell(shown)
    if kind == "date":
        day = (cell.get_attribute_string("office:date-value") or "")[:10]
        return date_cell(datetime.date.fromisoformat(day))
    if kind == "time":
        return date_cell(shown)
    if kind in ("float", "percentage", "currency"):
        value = float(cell.get_attribute_string("office:value") or "")
        return number_cell(value, re.sub("[0-9]", "0", shown))
    is_blank_formula = cell.get_attribute_string("table:formula") and not cell.children
    return uncalculated_cell() if is_blank_formula and kind is None else shown
