"""Workbooks of Excel 97 to 2003, read as the text that their cells show."""

import io

import xlrd
from xlrd.book import Book
from xlrd.sheet import Cell, Sheet

from tourney.exchange.formats.grids import (
    Grid,
    Rows,
    damage_refused,
    date_cell,
    error_cell,
    number_cell,
)


def xls_grids(content: bytes) -> list[Grid]:
    """Return a grid for each visible worksheet."""
    # With ragged rows, one stray far-off cell costs no memory.
    book = xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
    )
    return [
        Grid(
            sheet.name,
            _rows(book, sheet),
            height=sum(
                any(value != "" for value in sheet.row_values(row)) for row in range(sheet.nrows)
            ),
            merged=[
                (column, range(top + 1, end + 1)) for top, end, column, _right in sheet.merged_cells
            ],
            hidden=[
                range(row + 1, row + 2) for row, about in sheet.rowinfo_map.items() if about.hidden
            ],
        )
        for sheet in book.sheets()
        if not sheet.visibility
    ]


def _rows(book: Book, sheet: Sheet) -> Rows:
    with damage_refused():
        for number, cells in enumerate(sheet.get_rows(), 1):
            yield number, [_text(book, cell) for cell in cells]


def _text(book: Book, cell: Cell) -> str:
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        style = book.xf_list[cell.xf_index or 0]
        return number_cell(float(cell.value), book.format_map[style.format_key].format_str or "")
    if cell.ctype == xlrd.XL_CELL_DATE:
        return date_cell(xlrd.xldate_as_datetime(float(cell.value), book.datemode))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_cell(xlrd.error_text_from_code[int(cell.value)])
    return str(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
