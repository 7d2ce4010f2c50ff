"""Tables as an Excel workbook: real numbers, and text that can never become a formula."""

import datetime
import io
import re
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from tourney_reports.documents import Column, Dropped, Heading, Marked, Report, Table, Value

_BOLD = Font(name="Calibri", size=11, bold=True)
_TITLE = Font(name="Calibri", size=14, bold=True)
_TINT = PatternFill("solid", fgColor="E7E6E1")
_WIDEST_UPRIGHT = 135


def report_xlsx(report: Report) -> bytes:
    book = Workbook()
    book.properties.creator = "Tourney"
    book.properties.title = report.heading.title
    book.remove(book.worksheets[0])
    for table in report.tables:
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]']", " ", table.title)[:31])
        _fill(sheet, report.heading, table)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, heading: Heading, table: Table) -> None:
    width = sum(column.width + 3 for column in table.columns)
    title = " – ".join(filter(None, (heading.title, heading.stamp)))
    lines = [line for line in (title, heading.subtitle, *heading.notices, heading.footer) if line]
    for row, line in enumerate(lines, 1):
        cell = _put(sheet, row, 1, line)
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(table.columns))
        sheet.row_dimensions[row].height = (21 if row == 1 else 15) * (1 + len(line) // width)
    sheet["A1"].font = _TITLE

    header = len(lines) + 2
    for at, column in enumerate(table.columns, 1):
        cell = _put(sheet, header, at, column.title)
        cell.font, cell.fill = _BOLD, _TINT
        # The filter's button covers the end of the title unless there is room for it.
        room = max(column.width + 3, len(column.title) + 4)
        whole = sheet.column_dimensions[get_column_letter(at)]
        whole.width = room
        if not column.numeric:
            whole.number_format = "@"  # so that a 0042 that is typed in keeps its zeros
    for row, values in enumerate(table.rows, header + 1):
        for at, (column, value) in enumerate(zip(table.columns, values, strict=True), 1):
            if value is not None and value != "":
                _style(_put(sheet, row, at, value), column, value)

    corner = f"{get_column_letter(len(table.columns))}{header + len(table.rows)}"
    sheet.freeze_panes = f"A{header + 1}"
    sheet.auto_filter.ref = f"A{header}:{corner}"
    sheet.print_title_rows = f"{header}:{header}"
    sheet.page_setup.paperSize = sheet.PAPERSIZE_A4
    sheet.page_setup.orientation = "portrait" if width <= _WIDEST_UPRIGHT else "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _put(sheet: Worksheet, row: int, column: int, value: Value) -> Cell:
    cell: Cell = sheet[f"{get_column_letter(column)}{row}"]
    cell.value = value.number if isinstance(value, Marked | Dropped) else value
    if isinstance(value, str):
        # openpyxl reads =… as a formula and #N/A as an error; Excel does so again on an edit.
        cell.data_type = "s"
        cell.quotePrefix = True
    return cell


def _style(cell: Cell, column: Column, value: Value) -> None:
    if column.strong:
        cell.font = _BOLD
    if isinstance(value, Marked):
        cell.number_format = '0"?"'
    elif isinstance(value, Dropped):
        cell.number_format = '"("0.00")"' if isinstance(value.number, Decimal) else '"("0")"'
    elif isinstance(value, datetime.date):
        cell.number_format = "dd-mm-yyyy"
    elif isinstance(value, Decimal):
        cell.number_format = "0.00"
    elif column.signed:
        cell.number_format = "+0;-0;0"
