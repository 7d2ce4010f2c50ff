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
from tourney_reports.pen import RULE, TINT, Box, Pen, make_pdf

_ROW_HEIGHT = 6.1 * mm
_RULED_ROW_HEIGHT = 7.6 * mm
_GAP = 1.5 * mm
_PADDING = 1.2 * mm
_HEADER_HEIGHT = 8.5 * mm
_CAPTION_HEIGHT = 9 * mm
_LOWEST_ROW = 4.1 * mm
_GUTTER = 4  # This is the room between two tables, in the units of `Column.width`.
_WIDEST_PORTRAIT = 135  # This is in the units of `Column.width`.


def report_pdf(report: Report) -> bytes:
    """Return a report as an A4 PDF, in landscape if a table is too wide for portrait.

    A table without rows is left out, unless it is the first.
    """
    if report.side_by_side:
        heading = report.heading
        return make_pdf(heading.title, lambda pen: _draw_side_by_side(Pages(pen, heading), report))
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


class _Lines:
    """The writing of one table's lines, in a box of the page."""

    def __init__(self, pen: Pen, report: Report, table: Table, box: Box) -> None:
        self._pen, self._report, self.table, self._box = pen, report, table, box
        self._shares = [column.width for column in table.columns]
        # Text that follows a figure would otherwise touch it.
        gaps = [0, *(_GAP * (a.numeric and not b.numeric) for a, b in pairwise(table.columns))]
        self._spans = [
            (part.left + gap + _PADDING, part.width - gap - 2 * _PADDING)
            for part, gap in zip(box.columns(*self._shares), gaps, strict=True)
        ]

    def caption(self, line: Box) -> None:
        self._pen.write(self._own(line), self.table.title, 13, bold=True)

    def header(self, line: Box) -> None:
        self._pen.fill(self._own(line), TINT)
        self._write(line, [column.title for column in self.table.columns], is_header=True)

    def row(self, line: Box, row: tuple[Value, ...]) -> None:
        for box in self._own(line).columns(*self._shares) if self.table.ruled else ():
            self._pen.frame(box, 0.3, RULE)
        self._write(line, map(self._report.written, row, self.table.columns))

    def underline(self, line: Box) -> None:
        self._pen.underline(self._own(line), 0.3, RULE)

    def _own(self, line: Box) -> Box:
        """Return this table's part of a line that runs across the page."""
        return Box(self._box.left, line.top, self._box.width, line.height)

    def _write(self, line: Box, texts: Iterable[str], is_header: bool = False) -> None:
        for column, (left, width), text in zip(self.table.columns, self._spans, texts, strict=True):
            self._pen.write(
                Box(left, line.top, width, line.height),
                text,
                8.5 if is_header else 10.5,
                bold=is_header or column.strong,
                align="right" if column.numeric else "left",
            )


def _draw_table(pages: Pages, report: Report, table: Table, captioned: bool) -> None:
    lines = _Lines(pages.pen, report, table, pages.body)
    height = _RULED_ROW_HEIGHT if table.ruled else _ROW_HEIGHT
    header_height = _HEADER_HEIGHT + (_CAPTION_HEIGHT if captioned else 0)

    def draw_header() -> None:
        if captioned:
            lines.caption(pages.take(_CAPTION_HEIGHT))
        lines.header(pages.take(_HEADER_HEIGHT))

    if not pages.has_room(header_height + min(3, len(table.rows)) * _ROW_HEIGHT):
        pages.new_page()
    draw_header()
    for group in _groups(table):
        if not pages.has_room(len(group) * height):
            pages.new_page()
            draw_header()
        for row in group:
            line = pages.take(height)
            lines.row(line, row)
        lines.underline(line)


def _draw_side_by_side(pages: Pages, report: Report) -> None:
    """Draw the tables beside each other. Their rows get lower, within reason, to fit one page."""
    widths = [sum(column.width for column in table.columns) for table in report.tables]
    boxes = pages.body.columns(*[share for width in widths for share in (_GUTTER, width)][1:])
    tables = [
        _Lines(pages.pen, report, table, box)
        for table, box in zip(report.tables, boxes[::2], strict=True)
    ]
    count = max(1, *(len(table.rows) for table in report.tables))
    room = pages.room - _CAPTION_HEIGHT - _HEADER_HEIGHT
    height = min(_RULED_ROW_HEIGHT, max(_LOWEST_ROW, room / count))
    for index in range(count):
        unfinished = [lines for lines in tables if index < len(lines.table.rows)]
        if not (index and pages.has_room(height)):
            caption, header = pages.take(_CAPTION_HEIGHT), pages.take(_HEADER_HEIGHT)
            for lines in unfinished:
                lines.caption(caption)
                lines.header(header)
        line = pages.take(height)
        for lines in unfinished:
            lines.row(line, lines.table.rows[index])
            lines.underline(line)
    pages.finish()


def _groups(table: Table) -> list[list[tuple[Value, ...]]]:
    """Return the rows in groups that must each stay on one page."""
    if table.grouped:
        return [list(rows) for _first, rows in groupby(table.rows, key=lambda row: row[0])]
    return [[row] for row in table.rows]
