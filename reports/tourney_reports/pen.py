"""Drawing on a PDF in boxes measured from the top left. Text never leaves its box."""

import io
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Literal

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from tourney_reports import typeface

Align = Literal["left", "centre", "right"]

BLACK, GREY, RULE, TINT, WHITE = 0.0, 0.3, 0.6, 0.92, 1.0
LEADING = 1.15
_CAP_HEIGHT = 0.714
_LEAST_SHRINK = 0.8
_SMALLEST_TYPE = 5.5

rl_config.useA85 = 0  # ASCII streams only make a PDF larger and slower


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def columns(self, *shares: float) -> list["Box"]:
        unit = self.width / sum(shares)
        return [
            replace(self, left=self.left + unit * sum(shares[:at]), width=unit * share)
            for at, share in enumerate(shares)
        ]

    def rows(self, *shares: float) -> list["Box"]:
        unit = self.height / sum(shares)
        return [
            replace(self, top=self.top + unit * sum(shares[:at]), height=unit * share)
            for at, share in enumerate(shares)
        ]

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(
            self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down
        )


class Pen:
    def __init__(self, canvas: Canvas, size: tuple[float, float]) -> None:
        self.canvas = canvas
        self.page = Box(0, 0, *size)
        self._stencils: dict[Hashable, str] = {}

    def stencil(self, key: Hashable, draw: Callable[[], None]) -> None:
        """What recurs on many pages is drawn once, and after that only referred to."""
        if key not in self._stencils:
            self._stencils[key] = f"stencil-{len(self._stencils)}"
            self.canvas.beginForm(self._stencils[key])
            draw()
            self.canvas.endForm()
        self.canvas.doForm(self._stencils[key])

    def write(
        self,
        box: Box,
        text: str,
        size: float,
        *,
        bold: bool = False,
        align: Align = "left",
        ink: float = BLACK,
    ) -> None:
        if not text:
            return
        size, lines = _fit(text, min(size, box.height / LEADING), box, bold)
        middle = box.top + box.height / 2 - (len(lines) - 1) * size * LEADING / 2
        self.canvas.setFillGray(ink)
        for at, line in enumerate(lines):
            slack = box.width - typeface.width(line, size, bold)
            left = box.left + {"left": 0, "centre": slack / 2, "right": slack}[align]
            baseline = middle + size * (at * LEADING + _CAP_HEIGHT / 2)
            cursor = self.canvas.beginText(left, self.page.height - baseline)
            for font, piece in typeface.runs(line, bold):
                cursor.setFont(font, size)
                cursor.textOut(piece)
            self.canvas.drawText(cursor)

    def fill(self, box: Box, ink: float) -> None:
        self.canvas.setFillGray(ink)
        self.canvas.rect(*self._corner(box), box.width, box.height, stroke=0, fill=1)

    def frame(self, box: Box, weight: float = 0.5, ink: float = BLACK, radius: float = 0) -> None:
        self._stroke(weight, ink)
        if radius:
            self.canvas.roundRect(*self._corner(box), box.width, box.height, radius)
        else:
            self.canvas.rect(*self._corner(box), box.width, box.height)

    def rule(
        self, line: Box, weight: float = 0.5, ink: float = BLACK, dashed: bool = False
    ) -> None:
        """Along a box that has no height, or no width."""
        self._stroke(weight, ink, dashed)
        self.canvas.line(*self._corner(line), line.right, self.page.height - line.top)

    def underline(self, box: Box, weight: float = 0.5, ink: float = BLACK) -> None:
        self.rule(replace(box, top=box.bottom, height=0), weight, ink)

    def _stroke(self, weight: float, ink: float, dashed: bool = False) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.setStrokeGray(ink)
        self.canvas.setDash([4, 3] if dashed else [])

    def _corner(self, box: Box) -> tuple[float, float]:
        return box.left, self.page.height - box.bottom


def make_pdf(title: str, draw: Callable[[Pen], None], size: tuple[float, float] = A4) -> bytes:
    """The same document always gives the same bytes."""
    file = io.BytesIO()
    with typeface.PRESS:
        canvas = Canvas(file, pagesize=size, invariant=1)
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("Tourney")
        draw(Pen(canvas, size))
        canvas.save()
    return file.getvalue()


def _fit(text: str, size: float, box: Box, bold: bool) -> tuple[float, list[str]]:
    """Shrink a little, else break into smaller lines, and only then shorten."""
    needed = typeface.width(text, size, bold)
    if needed * _LEAST_SHRINK <= box.width or not any(map(str.isalpha, text)):
        return size * min(1, box.width / (needed or 1)), [text]
    while True:
        size = max(size - 0.5, _SMALLEST_TYPE)
        lines = typeface.wrap(text, size, box.width, bold)
        room = max(1, int(box.height / (size * LEADING)))
        if len(lines) <= room and " ".join(lines) == text:
            return size, lines
        if size == _SMALLEST_TYPE:
            rest = " ".join(lines[room - 1 :])
            return size, [*lines[: room - 1], typeface.shorten(rest, size, box.width, bold)]
