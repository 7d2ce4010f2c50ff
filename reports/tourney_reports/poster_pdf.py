"""A poster with a QR code as a PDF."""

import segno
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from tourney_reports.documents import Letterhead, Poster
from tourney_reports.flow import Drawn, flow, paragraph
from tourney_reports.pen import BLACK, Box, Pen

_SIDE = 135 * mm


def poster_pdf(poster: Poster, letterhead: Letterhead) -> bytes:
    def draw_address(pen: Pen, band: Box) -> None:
        code, address, _gap = band.rows(_SIDE, 14 * mm, band.height - _SIDE - 14 * mm)
        _draw_qr_code(pen, code.inset((code.width - _SIDE) / 2), poster.address)
        pen.write(address, poster.address, 24, bold=True, align="centre")

    story: list[Flowable] = [Drawn(_SIDE + 26 * mm, draw_address)]
    for number, step in enumerate(poster.steps, 1):
        story += [paragraph(f"{number}. {step}", 18), Spacer(0, 5 * mm)]
    return flow(poster.heading, letterhead, story).pdf


def _draw_qr_code(pen: Pen, square: Box, text: str) -> None:
    rows = list(segno.make_qr(text).matrix_iter())
    shares = [1] * len(rows)
    for line, row in zip(square.rows(*shares), rows, strict=True):
        for box, is_dark in zip(line.columns(*shares), row, strict=True):
            if is_dark:
                pen.fill(box.inset(-0.1, -0.1), BLACK)  # The overlap leaves no white seams.
