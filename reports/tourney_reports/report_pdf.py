"""Tables as a PDF. Drawn straight on the canvas, so that time grows only with the rows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm

from tourney_reports.board_pdf import draw_board
from tourney_reports.documents import Report, Table, Value
from tourney_reports.pages import Pages
from tourney_reports.pen import RULE, TINT, Box, make_pdf

_ROW = 6.1 * mm
_RULED_ROW = 7.6 * mm
_GAP = 1.5 * mm
_PADDING = 1.2 * mm
_HEADER = 8.5 * mm
_CAPTION = 9 * mm
_WIDEST_UPRIGHT = 135  # in column units


def report_pdf(report: Report) -> bytes:
    wanted = [table for at, table in enumerate(report.tables) if table.rows or not at]
    tables = [part for table in wanted for part in _parts(table)]
    widest = max(sum(column.width for column in table.columns) for table in tables)

    def draw(pages: Pages) -> None:
        if report.picture:
            draw_board(pages, report.picture)
        for at, table in enumerate(tables):
            if at and table.own_page:
                pages.turn()
            elif at:
                pages.skip(5 * mm)
            _draw_table(pages, report, table, captioned=bool(at) or table.own_page)
        pages.finish()

    return make_pdf(
        report.heading.title,
        lambda pen: draw(Pages(pen, report.heading)),
        A4 if widest <= _WIDEST_UPRIGHT else landscape(A4),
    )


def _parts(table: Table) -> Iterator[Table]:
    """Cut a wide table lengthwise. A part leaves out the rows that have nothing in it."""
    keys, rest = range(table.key_columns), range(table.key_columns, len(table.columns))
    if not (keys and rest):
        yield table
        return
    room = _WIDEST_UPRIGHT - sum(table.columns[at].width for at in keys)
    count = max(1, int(room // max(table.columns[at].width for at in rest)))
    for own in (rest[start : start + count] for start in range(0, len(rest), count)):
        rows = (row for row in table.rows if any(row[at] is not None for at in own))
        yield replace(table, rows=tuple(rows)).keeping((*keys, *own))


def _draw_table(pages: Pages, report: Report, table: Table, captioned: bool) -> None:
    shares = [column.width for column in table.columns]
    # Text that follows a figure would otherwise touch it.
    gaps = [0, *(_GAP * (a.numeric and not b.numeric) for a, b in pairwise(table.columns))]
    height = _RULED_ROW if table.ruled else _ROW
    lead_in = _HEADER + (_CAPTION if captioned else 0)

    cells = [
        (box.left + gap + _PADDING, box.width - gap - 2 * _PADDING)
        for box, gap in zip(pages.body.columns(*shares), gaps, strict=True)
    ]

    def write_line(line: Box, texts: Iterable[str], header: bool = False) -> None:
        for column, (left, width), text in zip(table.columns, cells, texts, strict=True):
            pages.pen.write(
                Box(left, line.top, width, line.height),
                text,
                8.5 if header else 10.5,
                bold=header or column.strong,
                align="right" if column.numeric else "left",
            )

    def start() -> None:
        if captioned:
            pages.pen.write(pages.take(_CAPTION), table.title, 13, bold=True)
        line = pages.take(_HEADER)
        pages.pen.fill(line, TINT)
        write_line(line, [column.title for column in table.columns], header=True)

    if not pages.has_room(lead_in + min(3, len(table.rows)) * _ROW):
        pages.turn()
    start()
    for group in _groups(table):
        if not pages.has_room(len(group) * height):
            pages.turn()
            start()
        for row in group:
            line = pages.take(height)
            for box in line.columns(*shares) if table.ruled else ():
                pages.pen.frame(box, 0.3, RULE)
            write_line(line, map(report.written, row, table.columns))
        pages.pen.underline(line, 0.3, RULE)


def _groups(table: Table) -> list[list[tuple[Value, ...]]]:
    if table.grouped:
        return [list(rows) for _first, rows in groupby(table.rows, key=lambda row: row[0])]
    return [[row] for row in table.rows]
