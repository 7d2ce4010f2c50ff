"""Excel workbooks, read as the text that their cells show."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string
from openpyxl.utils.escape import unescape

from tourney.exchange.formats.grids import (
    LAST_ROW,
    Grid,
    Rows,
    damage_refused,
    date_cell,
    error_cell,
    number_cell,
    too_many_columns,
    too_many_rows,
    uncalculated_cell,
    within_limits,
)
from tourney.language import _
from tourney.refusal import Refusal

_LONGEST_ROW = 2_000_000  # This is in bytes of XML.
_VALUE = re.compile(rb"[^>]</(?:\w+:)?[vtf]>")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]+([0-9]{1,7})"')
_HIDDEN = re.compile(rb'<(?:\w+:)?row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="([0-9]{1,7})"')
_STRICT = b"purl.oclc.org/ooxml"  # Only "Strict Open XML" has this, and openpyxl cannot read that.

# openpyxl warns of styles and extensions that it skips; we read values only.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def xlsx_grids(content: bytes) -> list[Grid]:
    """Return a grid for each visible worksheet."""
    formulas = ExcelReader(io.BytesIO(content), read_only=True)
    if _STRICT in formulas.archive.read("_rels/.rels"):
        raise Refusal(
            _("This workbook is saved as “Strict Open XML”. Save it as an ordinary XLSX workbook.")
        )
    formulas.read()
    parts = {sheet.name: link.target for sheet, link in formulas.parser.find_sheets()}
    values = cache(lambda: load_workbook(io.BytesIO(content), read_only=True, data_only=True))
    return [
        _grid(sheet, formulas.archive.read(parts[sheet.title]), values)
        for sheet in formulas.wb.worksheets
        if sheet.sheet_state == "visible"
    ]


def _grid(sheet: Any, xml: bytes, values: Any) -> Grid:
    """Return a worksheet's grid, with its height, merged cells and hidden rows from the XML.

    That is quick, whereas openpyxl needs seconds for a long worksheet, and skips merged cells.
    """
    rows = re.split(rb"</(?:\w+:)?row>", xml, maxsplit=LAST_ROW)
    filled = [index for index, row in enumerate(rows) if _VALUE.search(row)]
    if filled[-1:] == [LAST_ROW]:
        raise too_many_rows()
    if any(len(row) > _LONGEST_ROW for row in rows[:LAST_ROW]):
        raise too_many_columns()
    merged = [
        (column_index_from_string(column.decode()) - 1, range(int(top), int(bottom) + 1))
        for column, top, bottom in _MERGE.findall(rows[-1])
    ]
    hidden = [range(number, number + 1) for number in map(int, _HIDDEN.findall(xml))]
    return Grid(sheet.title, _rows(sheet, values, len(filled)), len(filled), merged, hidden)


def _rows(sheet: Any, values: Any, filled_rows_left: int) -> Rows:
    """Yield a worksheet's rows, with each formula replaced by its result.

    The results are in a second view of the workbook, which `values` loads only if it is needed.
    """
    results, last_result_row = None, 0
    with damage_refused(TypeError):  # This is how openpyxl rejects an attribute in the XML.
        for number, cells in enumerate(_cells(sheet), 1):
            if number > LAST_ROW:
                # Rows this far down may hold formatting, but no values.
                if filled_rows_left > 0:
                    raise too_many_rows()
                return
            filled_rows_left -= any(cell.value is not None for cell in cells)
            shown = cells
            if any(cell.data_type == "f" for cell in cells):
                results = results or _cells(values()[sheet.title])
                shown, last_result_row = (
                    next(islice(results, number - last_result_row - 1, None)),
                    number,
                )
            if cells:
                yield within_limits(number, [*map(_text, cells, shown)])


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs write the wrong dimensions.
    yield from sheet.iter_rows()


def _text(cell: Any, shown: Any) -> str:
    value = shown.value
    if value is None:
        return uncalculated_cell() if cell.data_type == "f" and shown.data_type != "str" else ""
    if shown.data_type == "e":
        return error_cell(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return date_cell(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(unescape(str(value)))  # Excel writes a line break as _x000D_.
    return number_cell(value, shown.number_format or "")
