"""Excel workbooks, read as the text that their cells show."""

import datetime
import io
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from openpyxl import load_workbook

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

# openpyxl warns of styles and extensions that it skips; we read values only.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def xlsx_grids(content: bytes) -> list[Grid]:
    """The visible worksheets."""
    formulas = load_workbook(io.BytesIO(content), read_only=True)
    values = cache(lambda: load_workbook(io.BytesIO(content), read_only=True, data_only=True))
    return [
        Grid(sheet.title, _rows(sheet, values))
        for sheet in formulas.worksheets
        if sheet.sheet_state == "visible"
    ]


def _rows(sheet: Any, values: Any) -> Rows:
    """Formulas and their results lie in two views. The second is read only if there are any."""
    results, at = None, 0
    with damage_refused():
        for number, cells in enumerate(_cells(sheet), 1):
            shown = cells
            if any(cell.data_type == "f" for cell in cells):
                results = results or _cells(values()[sheet.title])
                shown, at = next(islice(results, number - at - 1, None)), number
            yield number, [_text(*both) for both in zip(cells, shown, strict=True)]


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs write them wrong
    return (row[:MOST_COLUMNS] for row in islice(sheet.iter_rows(), LAST_ROW))


def _text(cell: Any, shown: Any) -> str:
    value = shown.value
    if value is None:
        return uncalculated_cell() if cell.data_type == "f" and shown.data_type != "str" else ""
    if shown.data_type == "e":
        return error_cell(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return date_cell(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return number_cell(value, shown.number_format or "")
