"""Noto Sans, measured and cut into lines. PDF's built-in fonts lack most European letters."""

from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from threading import RLock

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

# A registered TTFont is not thread-safe, so one PDF is made at a time.
PDF_LOCK = RLock()

ELLIPSIS = "…"
_FAMILIES = ("NotoSans", "NotoSansArmenian", "NotoSansGeorgian")
_REPLACEMENT = "\ufffd"


def unprintable(text: str) -> set[str]:
    """The characters that no font of ours has. They print as a visible replacement mark."""
    with PDF_LOCK:
        return {char for char in text if _family_with(char) is None}


@lru_cache(maxsize=4096)
def runs(text: str, bold: bool) -> list[tuple[str, str, float]]:
    """The text in pieces, each with the font that has its letters, and its width at size 1."""
    if text.isascii() and text.isprintable():
        font = _font(_FAMILIES[0], bold)
        return [(font.fontName, text, font.stringWidth(text, 1))]
    printable = (char if _family_with(char) else _REPLACEMENT for char in text)
    return [
        (font.fontName, piece, font.stringWidth(piece, 1))
        for family, chars in groupby(printable, key=_family_with)
        for font, piece in [(_font(family or _FAMILIES[0], bold), "".join(chars))]
    ]


def width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(advance for _name, _piece, advance in runs(text, bold))


def wrap(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """Break at spaces, and within a word only if it is wider than a line."""
    lines = []
    while width(text, size, bold) > room and len(text) > 1:
        fits = _fitting(text, size, room, bold)
        cut = text.rfind(" ", 0, fits + 1)
        cut = cut if cut > 0 else fits
        lines.append(text[:cut])
        text = text[cut:].lstrip()
    return [*lines, text]


def shorten(text: str, size: float, room: float, bold: bool = False) -> str:
    """Drop the middle: the end may be the number that tells namesakes apart."""
    if width(text, size, bold) <= room:
        return text
    end = ELLIPSIS + text[-min(8, len(text) // 3) :]
    return text[: _fitting(text, size, room - width(end, size, bold), bold)] + end


def _fitting(text: str, size: float, room: float, bold: bool) -> int:
    used = 0.0
    for at, char in enumerate(text):
        used += width(char, size, bold)
        if used > room:
            return max(at, 1)
    return len(text)


@cache
def _family_with(char: str) -> str | None:
    return next((f for f in _FAMILIES if ord(char) in _font(f, False).face.charToGlyph), None)


@cache
def _font(family: str, bold: bool) -> TTFont:
    name = f"{family}-{'Bold' if bold else 'Regular'}"
    font = TTFont(name, str(Path(__file__).parent / "fonts" / f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font
