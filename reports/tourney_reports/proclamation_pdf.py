"""The sheet that is read aloud: large type, and a tie on one page wherever it fits on one."""

from reportlab.lib.units import mm

from tourney_reports.documents import Call, Proclamation
from tourney_reports.pages import Pages
from tourney_reports.pen import GREY, RULE, TINT, Box, Pen, make_pdf

_NAME = 14.5 * mm
_TIE = 7.5 * mm
_COLUMNS = (20, 5, 115, 42)


def proclamation_pdf(proclamation: Proclamation) -> bytes:
    def draw(pen: Pen) -> None:
        pages = Pages(pen, proclamation.heading)
        for call in proclamation.calls:
            _draw_call(pages, call)
        pages.finish()

    return make_pdf(proclamation.heading.title, draw)


def _draw_call(pages: Pages, call: Call) -> None:
    pen, tie = pages.pen, _TIE if call.tie else 0
    height = tie + len(call.mentions) * _NAME
    if not pages.has_room(height if height <= pages.body.height else tie + _NAME):
        pages.turn()
    for at, mention in enumerate(call.mentions):
        # A tie that runs over the page is introduced again on the next.
        opens = at == 0 or not pages.has_room(_NAME)
        if opens and call.tie:
            band = pages.take(_TIE)
            pen.fill(band, TINT)
            pen.write(_parts(band)[1], call.tie, 13, bold=True)
        line = pages.take(_NAME)
        rank, who, points = _parts(line)
        if opens:
            pen.write(rank, str(call.rank), 26, bold=True, align="right")
            pen.write(points, call.points, 18, bold=True, align="right")
        _above, name, detail, _below = who.rows(0.6, 8.8, 4.6, 0.5)
        pen.write(name if mention.detail else who, mention.name, 20)
        pen.write(detail, mention.detail, 11, ink=GREY)
    pen.underline(line, 0.6, RULE)


def _parts(line: Box) -> tuple[Box, Box, Box]:
    rank, _gap, who, points = line.columns(*_COLUMNS)
    return rank, who, points
