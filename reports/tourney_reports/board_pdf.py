"""The drawing of a board, with its letters and coordinates, in a PDF."""

from reportlab.lib.units import mm

from tourney_reports.documents import BoardPicture
from tourney_reports.flow import Drawn
from tourney_reports.pen import GREY, RULE, TINT, Box, Pen

_LARGEST_SQUARE = 7 * mm
_TALLEST_BOARD = 105 * mm


def board_band(picture: BoardPicture, width: float, scale: float) -> Drawn:
    """Return the board as a band of a page."""
    across, down = len(picture.columns) + 1, len(picture.rows) + 1
    side = scale * min(_LARGEST_SQUARE, _TALLEST_BOARD / down, width / across)
    return Drawn(side * down + 4 * mm, lambda pen, area: _draw_board(pen, area, picture, side))


def _draw_board(pen: Pen, area: Box, picture: BoardPicture, side: float) -> None:
    """Draw the board in the middle of an area. A blank gets a ring round its letter."""
    across = len(picture.columns) + 1

    def square(x: int, y: int) -> Box:
        left = area.left + (area.width - side * across) / 2
        return Box(left + side * (x + 1), area.top + side * (y + 1), side, side)

    for tile in picture.tiles:
        if tile.letter:
            pen.fill(square(tile.x, tile.y), TINT)
        pen.write(square(tile.x, tile.y), tile.letter, 0.62 * side, bold=True, align="centre")
        if tile.is_blank:
            pen.frame(square(tile.x, tile.y).inset(0.6, 0.6), radius=side / 2 - 0.6)
    for x, label in enumerate(picture.columns):
        pen.write(square(x, -1), label, 8, align="centre", ink=GREY)
        for y in range(len(picture.rows)):
            pen.frame(square(x, y), 0.3, RULE)
    for y, label in enumerate(picture.rows):
        pen.write(square(-1, y), label, 8, align="centre", ink=GREY)
