"""A table drawn straight on reportlab's canvas, and one written by openpyxl in write-only mode."""

import io
from itertools import accumulate

from openpyxl import Workbook
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from tourney_reports.documents import Table

_MARGIN, _LINE, _ROWS_A_PAGE = 40, 17.3, 38


def pdf(table: Table) -> bytes:
    """Draw the table as a PDF, in Noto Sans, because PDF's own fonts cannot spell the names.

    Tourney must have registered that font already, by rendering a PDF of its own.
    """
    file, (width, height) = io.BytesIO(), A4
    canvas, unit = (
        Canvas(file, A4),
        (width - 2 * _MARGIN) / sum(column.width for column in table.columns),
    )
    edges = [*accumulate((unit * column.width for column in table.columns), initial=float(_MARGIN))]
    for first in range(0, len(table.rows), _ROWS_A_PAGE):
        rows = [
            [column.title for column in table.columns],
            *table.rows[first : first + _ROWS_A_PAGE],
        ]
        for line, row in enumerate(rows):
            y = height - 100 - line * _LINE
            if line < 2:
                canvas.setFont("NotoSans-Regular" if line else "NotoSans-Bold", 10.5)
            for index, value in enumerate(row):
                if table.columns[index].numeric and value is not None:
                    canvas.drawRightString(edges[index + 1], y, str(value))
                elif value:
                    canvas.drawString(edges[index], y, str(value))
            canvas.line(_MARGIN, y - 5, width - _MARGIN, y - 5)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def workbook(table: Table) -> bytes:
    file, book = io.BytesIO(), Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append([column.title for column in table.columns])
    for row in table.rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()
