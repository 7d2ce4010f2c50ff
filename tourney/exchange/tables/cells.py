"""What a cell, or a column of cells, holds: names, figures, places or nothing."""

import datetime
import re
from collections.abc import Callable, Sequence

from tourney.domain.dates import date_in
from tourney.domain.text import clean, fold
from tourney.exchange.formats.grids import DateCell, Unreadable

BLANKS = ("", "-", "–", "—")
_MOST = 0.7  # A column is of one kind if this share of its cells is. The rest may be mistakes.
_ABSENCE = re.compile(
    r"|x|a|v|afw|afwezig|abs|absente?|ziek|vakantie|verlof|verontschuldigd|exc|excusee?|nvt|na|dn[sf]"
)
_PLACE = re.compile(r"[=T]?([1-9][0-9]{0,4}) ?(\.|=|e|de|ste|er|st|nd|rd|th)?")


def shown(cell: str) -> str:
    """Return a cell's text on one line. A date is written out, and an error shows nothing."""
    if isinstance(cell, DateCell):
        return f"{cell.date:%d-%m-%Y}"
    return "" if isinstance(cell, Unreadable) else clean(cell)


def cell_at(cells: Sequence[str], position: int) -> str:
    return cells[position] if position < len(cells) else ""


def number_in(cell: str) -> float | None:
    """Return the number in a cell such as 450, 1.070, 131*, (412) or 84,3 %, or else None."""
    text = re.sub(r"^([1-9][0-9]?)[., ](?=[0-9]{3}$)", r"\1", shown(cell).strip("()[]*% "))
    is_number = re.fullmatch(r"-?[0-9]{1,12}([.,][0-9]+)?", text)
    return float(text.replace(",", ".")) if is_number else None


def is_figure(cell: str) -> bool:
    return number_in(cell) is not None


def is_whole(cell: str) -> bool:
    """Whether a cell holds a whole number that is not negative and no percentage."""
    number = number_in(cell)
    return number is not None and number >= 0 and number.is_integer() and "%" not in cell


def is_text(cell: str) -> bool:
    """Whether a cell starts with a word, as a name does."""
    return re.match(r"'?[^\W\d_]", shown(cell)) is not None and not is_absence(cell)


def is_absence(cell: str) -> bool:
    """Whether a cell is empty, or says with a dash or a word that the player was not there."""
    is_readable = not isinstance(cell, Unreadable) and "?" not in cell
    return is_readable and _ABSENCE.fullmatch(fold(cell)) is not None


def place_in(cell: str) -> int | None:
    """Return the place in a cell such as 6, 6., 6= or 6de, or else None."""
    found = _PLACE.fullmatch(shown(cell))
    return int(found[1]) if found else None


def full_date_in(cell: str) -> datetime.date | None:
    found = date_in(shown(cell))
    return found.in_season("") if found else None


def mostly(test: Callable[[str], object], column: Sequence[str]) -> bool:
    """Whether most of a column's filled cells pass a test. An empty column does not."""
    filled = [cell for cell in column if shown(cell) and not is_absence(cell)]
    return sum(bool(test(cell)) for cell in filled) >= _MOST * len(filled) > 0


def counts_rows(column: Sequence[str]) -> bool:
    """Whether a column counts its rows as places do: 1, 2, 2, 4, where a tie may be left empty."""
    places = [place_in(cell) for cell in column]
    last = 0
    for row, (place, cell) in enumerate(zip(places, column, strict=True), 1):
        is_tie = row > 1 and (place == last or is_absence(cell))
        if not (is_tie or place in (row, last + 1)):
            return False
        last = place or last
    return len(column) > 2 and last > 1
