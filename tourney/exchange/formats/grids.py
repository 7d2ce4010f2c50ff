"""The grid that every file reader returns, with the limits and helpers that they share."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tourney.domain.players.player import MOST_PLAYERS
from tourney.language import _
from tourney.refusal import Refusal

MOST_COLUMNS = 256
MOST_ROWS = MOST_PLAYERS  # This counts the rows under the header that are not empty.
LAST_ROW = 100_000  # This is the highest row number that may hold anything.
MOST_SHEETS = 200

# Each row comes as its number, from 1, and the texts of its cells.
Rows = Iterator[tuple[int, list[str]]]
# Each merged cell comes as its column, from 0, and the numbers of the rows that it spans.
Merged = Sequence[tuple[int, range]]


class Unreadable(str):
    """The reason why a cell cannot be read, standing in for the cell's text.

    It becomes a fault only in a column that is used.
    """

    __slots__ = ()


@dataclass(frozen=True)
class Grid:
    """The rows of one worksheet, or of a text file split at one separator.

    `height` counts the rows that are not empty. It is known before any row is read, so that a list
    that is too long is refused at once. A text file's grid has an empty `name`.
    """

    name: str
    rows: Rows
    height: int
    merged: Merged = ()


def within_limits(number: int, cells: list[str]) -> tuple[int, list[str]]:
    """Return a row cut to the column limit, or refuse it if it has text beyond the limits."""
    if number > LAST_ROW and any(cells):
        raise too_many_rows()
    if any(cells[MOST_COLUMNS:]):
        raise too_many_columns()
    return number, cells[:MOST_COLUMNS]


def too_many_rows() -> Refusal:
    return Refusal(
        _(
            "The list has more than {limit} rows, or something below row {last}.",
            limit=MOST_ROWS,
            last=LAST_ROW,
        )
    )


def too_many_columns() -> Refusal:
    return Refusal(_("The list has something beyond column {limit}.", limit=MOST_COLUMNS))


def too_many_sheets() -> Refusal:
    return Refusal(_("The workbook has more than {limit} worksheets.", limit=MOST_SHEETS))


def number_cell(value: float, number_format: str) -> str:
    """Return a number as text, with the leading zeros that a format such as 0000 shows."""
    if value != int(value):
        # Write at least four decimals, so that 1.234 is never read as 1234.
        return re.sub(r"(\.\d{4}\d*?)0*$", r"\1", f"{value:.10f}")
    return str(int(value)).zfill(len(number_format) if re.fullmatch("0+", number_format) else 0)


def error_cell(value: object) -> Unreadable:
    return Unreadable(_("This cell holds the error {value}.", value=value))


def date_cell(value: object) -> Unreadable:
    return Unreadable(_("This cell holds a date or a time ({value}).", value=value))


def uncalculated_cell() -> Unreadable:
    return Unreadable(_("This formula has no result yet. Open the workbook and save it again."))


@contextmanager
def damage_refused() -> Iterator[None]:
    """Turn any error in reading a workbook into a refusal that calls it damaged."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can make its library raise anything.
        raise Refusal(
            _("The workbook is damaged, has a password, or is not a workbook. Save it as XLSX.")
        ) from error
