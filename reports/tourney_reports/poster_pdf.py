"""A poster with a QR code as a PDF."""

import segno
from reportlab.lib.units import mm

from tourney_reports.documents import Poster
from tourney_reports.pages import Pages
from tourney_reports.pen import BLACK, Box, Pen, make_pdf

_SIDE = 135 * mm


def poster_pdf(poster: Poster) -> bytes:
    def draw(pen: Pen) -> None:
        pages = Pages(pen, poster.heading)
        band = pages.take(_SIDE)
        _draw_qr_code(pen, band.inset((band.width - _SIDE) / 2), poster.address)
        pen.write(pages.take(14 * mm), poster.address, 24, bold=True, align="centre")
        pages.skip(10 * mm)
        for number, step in enumerate(poster.steps, 1):
            mark, _gap, words = pages.take(17 * mm).columns(10, 4, 168)
            pen.write(mark, str(number), 24, bold=True, align="right")
            pen.write(words, step, 17)
        pages.finish()

    return make_pdf(poster.heading.title, draw)


def _draw_qr_code(pen: Pen, square: Box, text: str) -> None:
    rows = list(segno.make_qr(text).matrix_iter())
    shares = [1] * len(rows)
    for line, row in zip(square.rows(*shares), rows, strict=True):
        for box, is_dark in zip(line.columns(*shares), row, strict=True):
            if is_dark:
                pen.fill(box.inset(-0.1, -0.1), BLACK)  # The overlap leaves no white seams.
