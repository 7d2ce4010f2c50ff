"""The grid that every file reader returns, with the limits and helpers that they share."""

import datetime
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

_INTERFACE_ERRORS = (AttributeError, ImportError, TypeError)
_CODE_FORMAT = re.compile(r"([A-Z]{1,3}-?)?0+([-/]0+)*")

# A row is its number, from 1, and the texts of its cells.
Row = tuple[int, list[str]]
Rows = Iterator[Row]
# Each merged cell comes as its column, from 0, and the numbers of the rows that it spans.
Merged = Sequence[tuple[int, range]]


class Unreadable(str):
    """The reason why a cell cannot be read, standing in for the cell's text.

    It becomes a fault only in a column that is used.
    """

    __slots__ = ()


class DateCell(Unreadable):
    """A cell that holds a date. That is no name or score, but it can date an evening."""

    date: datetime.date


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
    hidden: Sequence[range] = ()  # These rows are hidden, or left out by a filter.


def within_limits(number: int, cells: list[str]) -> Row:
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
    """Return a number as text. A code is written as its format shows it, as in 0042 or 00-042."""
    if value != int(value):
        # Write at least four decimals, so that 1.234 is never read as 1234.
        return re.sub(r"(\.\d{4}\d*?)0*$", r"\1", f"{value:.10f}")
    pattern = re.sub(r'["\\]', "", number_format)
    if value < 0 or not _CODE_FORMAT.fullmatch(pattern):
        return str(int(value))
    # The digits fill the zeros from the right, and the first zero takes all that are left.
    digits = list(str(int(value)).zfill(pattern.count("0")))
    prefix, _zero, rest = pattern.partition("0")
    tail = [digits.pop() if sign == "0" else sign for sign in reversed(rest)]
    return prefix + "".join([*digits, *reversed(tail)])


def error_cell(value: object) -> Unreadable:
    return Unreadable(_("This cell holds the error {value}.", value=value))


def date_cell(value: object) -> Unreadable:
    """Return the cell for a date or a time."""
    if isinstance(value, datetime.datetime):
        value = value.date()
    reason = _("This cell holds a date or a time ({value}).", value=value)
    if not isinstance(value, datetime.date):
        return Unreadable(reason)
    cell = DateCell(reason)
    cell.date = value
    return cell


def uncalculated_cell() -> Unreadable:
    return Unreadable(_("This formula has no result yet. Open the workbook and save it again."))


@contextmanager
def damage_refused(*also: type[Exception]) -> Iterator[None]:
    """Turn an error in reading a workbook into a refusal that calls it damaged.

    An error that points at the library's interface goes on to the log, unless `also` names it.
    """
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can make its library raise almost anything.
        if isinstance(error, _INTERFACE_ERRORS) and not isinstance(error, also):
            raise
        raise Refusal(
            _("The workbook is damaged, has a password, or is not a workbook. Save it as XLSX.")
        ) from error
