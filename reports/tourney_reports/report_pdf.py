"""Tables as a PDF.

They are drawn straight on the canvas, so that the time taken grows only in step with the rows.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm

from tourney_reports.board_pdf import draw_board
from tourney_reports.documents import Report, Table, Value
from tourney_reports.pages import Pages
from tourney_reports.pen import RULE, TINT, Box, make_pdf

_ROW_HEIGHT = 6.1 * mm
_RULED_ROW_HEIGHT = 7.6 * mm
_GAP = 1.5 * mm
_PADDING = 1.2 * mm
_HEADER_HEIGHT = 8.5 * mm
_CAPTION_HEIGHT = 9 * mm
_WIDEST_PORTRAIT = 135  # This is in the units of `Column.width`.


def report_pdf(report: Report) -> bytes:
    """Return a report as an A4 PDF, in landscape if a table is too wide for portrait.

    A table without rows is left out, unless it is the first.
    """
    wanted = [table for index, table in enumerate(report.tables) if table.rows or not index]
    tables = [part for table in wanted for part in _split_wide(table)]
    widest = max(sum(column.width for column in table.columns) for table in tables)

    def draw(pages: Pages) -> None:
        if report.picture:
            draw_board(pages, report.picture)
        for index, table in enumerate(tables):
            if index and table.own_page:
                pages.new_page()
            elif index:
                pages.skip(5 * mm)
            _draw_table(pages, report, table, captioned=bool(index) or table.own_page)
        pages.finish()

    return make_pdf(
        report.heading.title,
        lambda pen: draw(Pages(pen, report.heading)),
        A4 if widest <= _WIDEST_PORTRAIT else landscape(A4),
    )


def _split_wide(table: Table) -> Iterator[Table]:
    """Split a table with key columns into parts that fit a portrait page.

    Each part repeats the key columns, and leaves out the rows that have nothing in its other
    columns.
    """
    keys, rest = range(table.key_columns), range(table.key_columns, len(table.columns))
    if not (keys and rest):
        yield table
        return
    room = _WIDEST_PORTRAIT - sum(table.columns[position].width for position in keys)
    count = max(1, int(room // max(table.columns[position].width for position in rest)))
    for positions in (rest[start : start + count] for start in range(0, len(rest), count)):
        rows = (
            row for row in table.rows if any(row[position] is not None for position in positions)
        )
        yield replace(table, rows=tuple(rows)).with_columns((*keys, *positions))


def _draw_table(pages: Pages, report: Report, table: Table, captioned: bool) -> None:
    shares = [column.width for column in table.columns]
    # Text that follows a figure would otherwise touch it.
    gaps = [0, *(_GAP * (a.numeric and not b.numeric) for a, b in pairwise(table.columns))]
    height = _RULED_ROW_HEIGHT if table.ruled else _ROW_HEIGHT
    header_height = _HEADER_HEIGHT + (_CAPTION_HEIGHT if captioned else 0)

    spans = [
        (box.left + gap + _PADDING, box.width - gap - 2 * _PADDING)
        for box, gap in zip(pages.body.columns(*shares), gaps, strict=True)
    ]

    def write_line(line: Box, texts: Iterable[str], header: bool = False) -> None:
        for column, (left, width), text in zip(table.columns, spans, texts, strict=True):
            pages.pen.write(
                Box(left, line.top, width, line.height),
                text,
                8.5 if header else 10.5,
                bold=header or column.strong,
                align="right" if column.numeric else "left",
            )

    def draw_header() -> None:
        if captioned:
            pages.pen.write(pages.take(_CAPTION_HEIGHT), table.title, 13, bold=True)
        line = pages.take(_HEADER_HEIGHT)
        pages.pen.fill(line, TINT)
        write_line(line, [column.title for column in table.columns], header=True)

    if not pages.has_room(header_height + min(3, len(table.rows)) * _ROW_HEIGHT):
        pages.new_page()
    draw_header()
    for group in _groups(table):
        if not pages.has_room(len(group) * height):
            pages.new_page()
            draw_header()
        for row in group:
            line = pages.take(height)
            for box in line.columns(*shares) if table.ruled else ():
                pages.pen.frame(box, 0.3, RULE)
            write_line(line, map(report.written, row, table.columns))
        pages.pen.underline(line, 0.3, RULE)


def _groups(table: Table) -> list[list[tuple[Value, ...]]]:
    """Return the rows in groups that must each stay on one page."""
    if table.grouped:
        return [list(rows) for _first, rows in groupby(table.rows, key=lambda row: row[0])]
    return [[row] for row in table.rows]
