"""Reading typed dates that have the month before the day, as an American Excel writes them."""

import re
from collections.abc import Iterable

from tourney.domain.dates import WrittenDate, date_in

_TWO_FIGURES = re.compile(r"(?<![0-9])(?<![0-9][-/.])([0-9]{1,2})([-/.])([0-9]{1,2})(?![0-9])")
_AS_A_DATE_CELL_SHOWS = re.compile(r"\b[0-9]{2}-[0-9]{2}-[0-9]{4}\b")


def shows_month_first(text: str) -> bool:
    """Whether a text has a date only if its month comes first. "Avond 3/20" is a count."""
    found = None if date_in(text) else _swapped(text)
    return found is not None and (found.year is not None or not found.rest)


def month_first_dates(texts: Iterable[str]) -> list[WrittenDate]:
    """Return the dates in the texts of a file that puts the month first.

    A date cell is either right, or was turned round when Excel took it in, so it gives both.
    """
    dates = []
    for text in texts:
        usual = date_in(text)
        swapped = _swapped(text) if usual or shows_month_first(text) else None
        dates += [usual, swapped] if _AS_A_DATE_CELL_SHOWS.search(text) else [swapped or usual]
    return [*filter(None, dates)]


def _swapped(text: str) -> WrittenDate | None:
    return date_in(_TWO_FIGURES.sub(r"\3\2\1", text))
