"""What the readers of CSV and XLSX hand on: rows of text that remember their place."""

from collections.abc import Iterator
from dataclasses import dataclass

MOST_COLUMNS = 256


class Unreadable(str):
    """In the place of a cell's text: why it has none. It matters only in a column that we use."""

    __slots__ = ()


@dataclass(frozen=True)
class Grid:
    """One worksheet, or one way to cut a text into cells. Rows come with their number."""

    name: str
    rows: Iterator[tuple[int, list[str]]]
