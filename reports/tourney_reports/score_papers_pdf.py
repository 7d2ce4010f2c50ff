"""The score papers as a PDF. A cell gets two pages: its sheet, and its strips to cut apart.

The stubs lie under each other with the first break's at the very bottom, so that each comes off
with one straight tear. Sheet stubs are wide, with their code on black; strip stubs are narrow, with
their code in a frame.
"""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader

from tourney_reports.documents import BlockLines, CellSet, Chair, Letterhead, ScorePapers, StubBox
from tourney_reports.pen import BLACK, GREY, TINT, WHITE, Box, Pen, logo_of, make_pdf

_MARGIN = 10 * mm
_GUTTER = 3.5 * mm
_HEAD_HEIGHT = 35 * mm
_TITLE_LINES = 0.8
_STUB_LINES = 4.3  # A stub is as tall as this many lines.
_MOST_LINES = 62  # This leaves about 4 mm a line, the least that one can write on.
_FEWEST_LINES = 28  # A short match gets no taller lines than this many would be.


def fits_on_a_page(blocks: Sequence[BlockLines]) -> bool:
    """Whether these blocks and their stubs fit on one page, with lines tall enough to write on."""
    return _line_count(blocks) <= _MOST_LINES


def score_papers_pdf(papers: ScorePapers, letterhead: Letterhead) -> bytes:
    logo = logo_of(letterhead)

    def draw(pen: Pen) -> None:
        for cell in papers.cells:
            _CellPages(pen, papers, cell, letterhead.club, logo).draw()

    return make_pdf(papers.title, draw)


def _line_count(blocks: Sequence[BlockLines]) -> float:
    return sum(len(block.turns) + 1 + _STUB_LINES for block in blocks) + 3


class _CellPages:
    """The drawing of one cell's sheet and strips, which take a page each."""

    def __init__(
        self, pen: Pen, papers: ScorePapers, cell: CellSet, club: str, logo: ImageReader | None
    ) -> None:
        self.club, self.logo = club, logo
        self.pen, self.papers, self.words, self.cell = pen, papers, papers.words, cell
        self.printable = pen.page.inset(_MARGIN, _MARGIN)
        self.line_height = (self.printable.height - _HEAD_HEIGHT) / max(
            _line_count(papers.blocks), _FEWEST_LINES
        )

    def draw(self) -> None:
        chairs = self.cell.chairs
        self._draw_sheet(chairs)
        self.pen.turn_page()
        if not self.papers.has_strips:
            return
        parts = self.printable.inset(-_GUTTER).columns(*[1] * len(chairs))
        for number, (part, chair) in enumerate(zip(parts, chairs, strict=True), 1):
            if number > 1:
                self.pen.rule(part._replace(width=0).inset(0, -_MARGIN), dashed=True)
            self._draw_strip(part.inset(_GUTTER), chair, number)
        self.pen.turn_page()

    def _draw_sheet(self, chairs: Sequence[Chair]) -> None:
        pen, shares = self.pen, (0.62, *[1] * len(chairs))
        top, _gap, names = self.printable._replace(height=_HEAD_HEIGHT).rows(18, 3, 14)
        words, _space, label = top.columns(140, 6, 44)
        above, match = pen.logo(words, self.logo).rows(13, 5)
        if self.cell.secret:
            above, secret = above.columns(above.width - 56 * mm, 56 * mm)
            self._draw_secret(secret.rows(11.5, 1.5)[0])
            above = above._replace(width=above.width - 3 * mm)
        club, title = above.rows(4, 9)
        pen.write(club, self.club, 9, bold=True, ink=GREY)
        pen.write(title, self.words.sheet, 20, bold=True)
        pen.write(match, self.papers.title, 10.5)
        self._draw_badge(label, self.cell.label, 26, solid=True)
        for number, (box, chair) in enumerate(
            zip(names.columns(*shares)[1:], chairs, strict=True), 1
        ):
            pen.frame(box, 1)
            name, detail = box.inset(2 * mm, 1 * mm).rows(8, 4)
            pen.write(name, f"{number}. {chair.name}", 12, bold=True)
            pen.write(detail, chair.detail, 8, ink=GREY)
        pen.stencil(shares, lambda: self._draw_grid(self.printable, shares, self.words.sheet_help))
        self._draw_starts(self.printable, shares, chairs)

        for index, stub, block, code in self._lay_out_stubs(self.printable, self.cell.sheet_codes):
            caption, fields = stub.rows(1, 4)
            parts = (self.words.sheet, self.cell.label, block.stub_label)
            pen.write(caption, " · ".join(parts), 9.5)
            tag, *columns = fields.columns(*shares)
            self._draw_badge(tag.inset(0, 1 * mm).columns(9, 1)[0], code, 24, solid=True)
            for number, (column, chair) in enumerate(zip(columns, chairs, strict=True), 1):
                name, boxes = column.inset(1 * mm).rows(1, 3.2)
                pen.write(name, f"{number}. {chair.boxes[index].name}", 9, bold=True)
                self._draw_stub_boxes(boxes, block, chair.boxes[index])

    def _draw_secret(self, box: Box) -> None:
        self.pen.frame(box, 0.7, radius=3)
        label, digits = box.inset(2 * mm, 0.4 * mm).rows(3.6, 6.6)
        self.pen.write(label, self.words.secret, 8, align="centre")
        self.pen.write(digits, self.cell.secret, 16, bold=True, align="centre")

    def _draw_strip(self, area: Box, chair: Chair, number: int) -> None:
        pen = self.pen
        top, match, names = area._replace(height=_HEAD_HEIGHT).rows(11, 10, 14)
        title, label = top.columns(3, 2)
        pen.write(title.columns(15, 1)[0], self.words.strip, 13, bold=True)
        self._draw_badge(label, self.cell.label, 15, solid=False)
        subtitle = " · ".join(filter(None, (self.club, self.papers.title)))
        pen.write(pen.logo(match.inset(0, 1 * mm), self.logo), subtitle, 8)
        name, detail = names.rows(8.5, 5.5)
        pen.write(name, f"{number}. {chair.name}", 12, bold=True)
        pen.underline(name, 0.5, GREY)
        pen.write(detail, chair.detail, 8, ink=GREY)
        pen.stencil(area, lambda: self._draw_grid(area, (0.62, 1), self.words.strip_help))
        self._draw_starts(area, (0.62, 1), [chair])

        for index, stub, block, code in self._lay_out_stubs(area, self.cell.strip_codes):
            caption, name, fields = stub.rows(0.9, 1, 3.1)
            pen.write(caption, f"{self.cell.label} · {block.stub_label}", 8)
            pen.write(name, f"{number}. {chair.boxes[index].name}", 9, bold=True)
            tag, _gap, boxes = fields.columns(19, 1.5, 40)
            self._draw_badge(tag, code, 16, solid=False)
            self._draw_stub_boxes(boxes, block, chair.boxes[index])

    def _draw_grid(self, area: Box, shares: Sequence[float], help_text: str) -> None:
        """Draw a line for each turn and sum, with each player's boxes for score and gamble."""
        pen, words = self.pen, self.words
        line = area._replace(top=area.top + _HEAD_HEIGHT, height=self.line_height * _TITLE_LINES)
        for box, title in zip(
            self._split_line(line, shares),
            [words.turn, *[words.score, words.gamble] * (len(shares) - 1)],
            strict=True,
        ):
            pen.frame(box)
            pen.write(box.inset(0.6 * mm), title, 7.5, align="centre")

        entries: list[tuple[str, bool]] = []
        for block in self.papers.blocks:
            entries += [*((str(turn), False) for turn in block.turns), (block.sum_label, True)]
        for label, is_sum in entries + ([(words.total, True)] if words.total else []):
            line = line._replace(top=line.bottom, height=self.line_height)
            boxes = self._split_line(line, shares)
            if is_sum:
                pen.fill(line, TINT)
                pen.frame(line, 1.2)
            for box in boxes:
                pen.frame(box)
            size = 8.5 if is_sum else 10.5
            pen.write(boxes[0].inset(1 * mm), label, size, bold=is_sum, align="centre")
        pen.write(line._replace(top=line.bottom + 1, height=self.line_height * 1.1), help_text, 8)

    def _draw_starts(self, area: Box, shares: Sequence[float], chairs: Sequence[Chair]) -> None:
        """Fill in the running totals that the chairs count on from, each in its sum line."""
        for index, chair in enumerate(chairs):
            if chair.start:
                block, total = chair.start
                above = sum(len(lines.turns) + 1 for lines in self.papers.blocks[:block]) - 1
                top = area.top + _HEAD_HEIGHT + self.line_height * (_TITLE_LINES + above)
                line = area._replace(top=top, height=self.line_height)
                box = self._split_line(line, shares)[1 + 2 * index]
                self.pen.write(box, str(total), 12, bold=True, align="centre")

    @staticmethod
    def _split_line(line: Box, shares: Sequence[float]) -> list[Box]:
        first, *players = line.columns(*shares)
        return [first, *(box for player in players for box in player.columns(5, 4))]

    def _lay_out_stubs(
        self, area: Box, codes: Sequence[str]
    ) -> list[tuple[int, Box, BlockLines, str]]:
        """Draw the tear lines, and return the stubs that have a code, from the bottom up.

        A stub is given as its block's index from 0, its box, its block and its code.
        """
        stubs: list[tuple[int, Box, BlockLines, str]] = []
        height = self.line_height * _STUB_LINES
        for index, (block, code) in enumerate(zip(self.papers.blocks, codes, strict=True)):
            if code:
                stub = area._replace(top=area.bottom - (len(stubs) + 1) * height, height=height)
                self.pen.rule(stub._replace(height=0).inset(-_GUTTER), 0.8, dashed=True)
                stubs.append((index, stub.inset(0, height * 0.07), block, code))
        return stubs

    def _draw_stub_boxes(self, area: Box, block: BlockLines, box: StubBox) -> None:
        """Draw a chair's boxes for the sum and the fallbacks, or a dash if no figure is due."""
        if not box.figures:
            self.pen.write(area, "—", 14, align="centre", ink=GREY)
            return
        labels = ((block.sum_label, ""), (self.words.fallbacks, self.words.this_block))
        for part, (label, scope) in zip(area.columns(1, 1), labels, strict=True):
            caption, room = part.rows(1, 3.2)
            self.pen.write(caption.inset(0.3 * mm), label, 7, ink=GREY)
            self.pen.frame(room, 0.9)
            self.pen.write(room.inset(1.2 * mm, 0.8 * mm).rows(3, 1)[1], scope, 6, ink=GREY)
            for share in room.columns(*[1] * box.figures)[1:]:
                self.pen.rule(share._replace(width=0), 0.7)

    def _draw_badge(self, box: Box, text: str, size: float, solid: bool) -> None:
        if solid:
            self.pen.fill(box, BLACK)
        else:
            self.pen.frame(box, 1.5, radius=6)
        ink = WHITE if solid else BLACK
        self.pen.write(box.inset(1.5 * mm), text, size, bold=True, align="centre", ink=ink)
