"""The proclamation as a PDF, in large type for reading aloud."""

from reportlab.lib.units import mm

from tourney_reports.documents import Call, Mention, Proclamation
from tourney_reports.pages import Pages
from tourney_reports.pen import BLACK, GREY, RULE, TINT, WHITE, Box, Pen, make_pdf

_NAME_HEIGHT = 14.5 * mm
_TIE_HEIGHT = 7.5 * mm
_PRIZE_HEIGHT = 9 * mm
_COLUMN_SHARES = (20, 5, 115, 42)


def proclamation_pdf(proclamation: Proclamation) -> bytes:
    def draw(pen: Pen) -> None:
        pages = Pages(pen, proclamation.heading)
        for call in (*proclamation.calls, *proclamation.team_calls):
            _draw_call(pages, call)
        pages.finish()

    return make_pdf(proclamation.heading.title, draw)


def _draw_call(pages: Pages, call: Call) -> None:
    """Draw one rank. A tie stays on one page, unless it is longer than a page."""
    pen, tie_height = pages.pen, _TIE_HEIGHT if call.tie else 0
    height = tie_height + sum(map(_height_of, call.mentions))
    if not pages.has_room(
        height if height <= pages.body.height else tie_height + _height_of(call.mentions[0])
    ):
        pages.new_page()
    for index, mention in enumerate(call.mentions):
        # A tie that runs over the page is introduced again on the next.
        is_first_on_page = index == 0 or not pages.has_room(_height_of(mention))
        if index and is_first_on_page:
            pages.new_page()
        if is_first_on_page and call.tie:
            band = pages.take(_TIE_HEIGHT)
            pen.fill(band, TINT)
            pen.write(_split_line(band)[1], call.tie, 13, bold=True)
        line = pages.take(_NAME_HEIGHT)
        rank, who, points = _split_line(line)
        if is_first_on_page:
            pen.write(rank, str(call.rank), 26, bold=True, align="right")
            pen.write(points, call.points, 18, bold=True, align="right")
        _above, name, detail, _below = who.rows(0.6, 8.8, 4.6, 0.5)
        pen.write(name if mention.detail else who, mention.name, 20)
        pen.write(detail, mention.detail, 11, ink=GREY)
        if mention.prize:
            line = pages.take(_PRIZE_HEIGHT)
            badge = _split_line(line)[1].rows(7.5, 1.5)[0]
            pen.fill(badge, BLACK)
            pen.write(badge.inset(2 * mm), mention.prize, 14, bold=True, ink=WHITE)
    pen.underline(line, 0.6, RULE)


def _height_of(mention: Mention) -> float:
    return _NAME_HEIGHT + (_PRIZE_HEIGHT if mention.prize else 0)


def _split_line(line: Box) -> tuple[Box, Box, Box]:
    rank, _gap, who, points = line.columns(*_COLUMN_SHARES)
    return rank, who, points
