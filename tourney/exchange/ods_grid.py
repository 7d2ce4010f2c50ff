"""LibreOffice's spreadsheets, read as the text that their cells show.

ODS writes equal neighbours once, with a count. An empty stretch can be a million rows long, so it
is counted and never unfolded.
"""

import io
from itertools import chain, islice, repeat

from odfdo import Document, Element

from tourney.exchange.grids import (
    LAST_ROW,
    MOST_COLUMNS,
    Grid,
    Rows,
    damage_refused,
    date_cell,
    error_cell,
    number_cell,
    uncalculated_cell,
)


def ods_grids(content: bytes) -> list[Grid]:
    """The visible worksheets."""
    document = Document(io.BytesIO(content))
    return [
        Grid(table.name or "?", _rows(table))
        for table in document.body.tables
        if document.get_table_displayed(table)
    ]


def _rows(table: Element) -> Rows:
    number = 1
    with damage_refused():
        for row in table.get_elements(".//table:table-row"):
            runs = (repeat(_text(cell), _count(cell, "columns")) for cell in row.children)
            cells = list(islice(chain.from_iterable(runs), MOST_COLUMNS))
            end = min(number + _count(row, "rows"), LAST_ROW + 1)
            if any(cells):
                yield from zip(range(number, end), repeat(cells))
            number = end


def _count(element: Element, of: str) -> int:
    return int(element.get_attribute_string(f"table:number-{of}-repeated") or 1)


def _text(cell: Element) -> str:
    kind = cell.get_attribute_string("office:value-type")
    shown = " ".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    if cell.get_attribute_string("calcext:value-type") == "error":
        return error_cell(shown)
    if kind in ("date", "time"):
        return date_cell(shown)
    if kind in ("float", "percentage", "currency"):
        zeros = "0" * len(shown) if shown.isdigit() else ""
        return number_cell(float(cell.get_attribute_string("office:value") or ""), zeros)
    is_blank_formula = cell.get_attribute_string("table:formula") and not cell.children
    return uncalculated_cell() if is_blank_formula and kind is None else shown
