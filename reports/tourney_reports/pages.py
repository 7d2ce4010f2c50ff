"""Pages that fill from top to bottom under a repeated heading."""

from reportlab.lib.units import mm

from tourney_reports import typeface
from tourney_reports.documents import Heading
from tourney_reports.pen import GREY, Box, Pen

_MARGIN = 14 * mm
_HEAD_HEIGHT = 20 * mm
_FOOT_HEIGHT = 7 * mm
_NOTICE_SIZE = 9.5
_PAGE_COUNT_FORM = "page-count"


class Pages:
    """A run of PDF pages that hands out room from top to bottom. Call `finish` at the end."""

    def __init__(self, pen: Pen, heading: Heading) -> None:
        self.pen = pen
        self._heading = heading
        self._number = 0
        area = pen.page.inset(_MARGIN, _MARGIN - 2 * mm)
        self._head, self.body, self._foot = area.rows(
            _HEAD_HEIGHT, area.height - _HEAD_HEIGHT - _FOOT_HEIGHT, _FOOT_HEIGHT
        )
        self._top = self.body.top
        self.new_page()
        for notice in heading.notices:
            for line in typeface.wrap(notice, _NOTICE_SIZE, self.body.width):
                pen.write(self.take(4.8 * mm), line, _NOTICE_SIZE)
        if heading.notices:
            self.skip(2 * mm)

    @property
    def room(self) -> float:
        """The height that is still free on this page."""
        return self.body.bottom - self._top

    def has_room(self, height: float) -> bool:
        return height <= self.room + 0.01

    def take(self, height: float) -> Box:
        """Reserve a box of this height, on a new page if it does not fit on this one."""
        if not self.has_room(height):
            self.new_page()
        box = self.body._replace(top=self._top, height=height)
        self._top += height
        return box

    def skip(self, height: float) -> None:
        self._top += height

    def new_page(self) -> None:
        """Start a new page, with its heading and footer."""
        if self._number:
            self.pen.turn_page()
        self._number += 1
        self._top = self.body.top
        self._draw_head()
        note, number, _count = self._foot_boxes()
        self.pen.write(note, self._heading.footer, 8, ink=GREY)
        self.pen.write(number, f"{self._number} /", 9, align="right")
        self.pen.canvas.doForm(_PAGE_COUNT_FORM)

    def finish(self) -> None:
        """End the last page, and fill in the number of pages, which every footer shows."""
        self.pen.turn_page()
        with self.pen.form(_PAGE_COUNT_FORM):
            self.pen.write(self._foot_boxes()[-1], f" {self._number}", 9)

    def _foot_boxes(self) -> list[Box]:
        return self._foot.rows(2, 5)[1].columns(160, 14, 8)

    def _draw_head(self) -> None:
        words, _gap = self._head.rows(17, 3)
        self.pen.underline(words, 1.2)
        if self._heading.stamp:
            words, _space, stamp = words.columns(130, 4, 48)
            stamp = stamp.rows(1, 12, 4)[1]
            self.pen.frame(stamp, 2, radius=4)
            self.pen.write(stamp.inset(3 * mm), self._heading.stamp, 16, bold=True, align="centre")
        title, subtitle, _below = words.rows(9.5, 6, 1.5)
        self.pen.write(title, self._heading.title, 20, bold=True)
        self.pen.write(subtitle, self._heading.subtitle, 11)
