"""What the readers of each kind of file hand on: rows of text that remember their place."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tourney.domain.players.player import MOST_PLAYERS
from tourney.language import _
from tourney.refusal import Refusal

MOST_COLUMNS = 256
MOST_ROWS = MOST_PLAYERS  # under the header, and not empty
LAST_ROW = 100_000
MOST_SHEETS = 200

Rows = Iterator[tuple[int, list[str]]]
Merged = Sequence[tuple[int, range]]  # a column from 0, and the rows that one cell spans in it


class Unreadable(str):
    """In the place of a cell's text: why it has none. It matters only in a column that we use."""

    __slots__ = ()


@dataclass(frozen=True)
class Grid:
    """One worksheet, or one way to cut a text into cells. Rows come with their number.

    `height` counts the rows that are not empty. It is known before any is read, so that a list
    that is too long is refused at once.
    """

    name: str
    rows: Rows
    height: int
    merged: Merged = ()


def within_limits(number: int, cells: list[str]) -> tuple[int, list[str]]:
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
    """With the leading zeros that a format such as 0000 shows."""
    if value != int(value):
        # Four decimals or more, so that 1.234 is never taken for a thousand.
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
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can make its library raise anything
        raise Refusal(
            _("The workbook is damaged, has a password, or is not a workbook. Save it as XLSX.")
        ) from error
