"""The seating as a PDF for the wall: the names in large type, and then a card for each cell."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, FrameBreak, NextPageTemplate, PageBreak

from tourney_reports import typeface
from tourney_reports.documents import CellCard, Letterhead, WallSeating
from tourney_reports.flow import Drawn, body_of, flow
from tourney_reports.pen import BLACK, GREY, RULE, WHITE, Box, Pen

_NAMES_DOWN = 24
_LARGEST_NAME, _SMALLEST_NAME = 18, 14
_NAME_WIDTH = 68 * mm  # This is the room for a name when there are two columns.
_CARDS_ACROSS = 3
_MOST_LARGE_CARDS = 12  # So many fill a page two across, half as large again.
_CARD_LINE = 6.9 * mm


def seating_pdf(seating: WallSeating, letterhead: Letterhead) -> bytes:
    names, cards = seating.names, seating.cards
    with typeface.PDF_LOCK:
        longest = max(typeface.width(name, 1) for name, _cell in names)
    columns = 1 if len(names) <= _NAMES_DOWN else 2
    size = min(_LARGEST_NAME, max(_SMALLEST_NAME, _NAME_WIDTH * 2 / columns / longest))
    # The names are spread evenly, so that the last page is not nearly empty.
    down = ceil(len(names) / columns / ceil(len(names) / columns / _NAMES_DOWN))
    height = min(13 * mm, body_of(A4).height / down - 0.01)

    story: list[Flowable] = []
    for index, (name, cell) in enumerate(names):
        story += [FrameBreak()] if index and index % down == 0 else []
        story.append(Drawn(height, partial(_draw_name, name, seating.cell_word, cell, size)))
    story += [NextPageTemplate("1"), PageBreak()]
    across = 2 if len(cards) <= _MOST_LARGE_CARDS else _CARDS_ACROSS
    for first in range(0, len(cards), across):
        row = cards[first : first + across]
        height = max(3, *(len(card.lines) for card in row)) * _CARD_LINE + 3.5 * mm
        story.append(Drawn(height * _CARDS_ACROSS / across, partial(_draw_cards, row, across)))
    return flow(seating.heading, letterhead, story, columns=columns).pdf


def _draw_name(name: str, cell_word: str, cell: str, size: float, pen: Pen, line: Box) -> None:
    who, word, number = line.columns(line.width - 18 * mm, 7 * mm, 11 * mm)
    pen.write(who, name, size)
    pen.write(word, cell_word, 9, align="right", ink=GREY)
    pen.write(number, cell, 20, bold=True, align="right")
    pen.underline(line, 0.4, RULE)


def _draw_cards(cards: Sequence[CellCard], across: int, pen: Pen, band: Box) -> None:
    """Draw a row of cards. Fewer across are the same drawing, enlarged from the top left."""
    scale = _CARDS_ACROSS / across
    pen.canvas.transform(scale, 0, 0, scale, 0, band.height * (1 - scale))
    band = band._replace(height=band.height / scale)
    for card, slot in zip(cards, band.inset(-1.3 * mm).columns(*[1] * _CARDS_ACROSS), strict=False):
        box = slot.inset(1.3 * mm, 1.3 * mm)
        tab, inside = box.columns(10, 49)
        pen.fill(tab, BLACK)
        pen.frame(box, 0.8)
        pen.write(tab.inset(0.8 * mm), card.title, 17, bold=True, align="centre", ink=WHITE)
        for index, (chair, name, remark) in enumerate(card.lines):
            line = inside.inset(1.5 * mm)._replace(
                top=box.top + 0.7 * mm + index * _CARD_LINE, height=_CARD_LINE
            )
            number, who = line.columns(4, 42)
            above, below = who.rows(4.3, 2.6)
            pen.write(number._replace(height=above.height), chair, 9, ink=GREY)
            pen.write(above, name, 10.5)
            pen.write(below, remark, 6.5, ink=GREY)
