"""Excel workbooks, read as the text that their cells show."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from tourney.exchange.grids import MOST_COLUMNS, Grid, Unreadable
from tourney.exchange.upload import MEGABYTE
from tourney.language import _
from tourney.refusal import Refusal

_LARGEST_UNPACKED = 100 * MEGABYTE
_LAST_ROW = 1_048_576

# openpyxl warns of styles and extensions that it skips; we read values only.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def xlsx_grids(content: bytes) -> list[Grid]:
    """The visible worksheets."""
    with _damage_refused():
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if "mimetype" in archive.namelist():
                raise Refusal(_("This kind of spreadsheet cannot be read. Save it as XLSX."))
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
                limit = _LARGEST_UNPACKED // MEGABYTE
                raise Refusal(_("The workbook unpacks to more than {limit} MB.", limit=limit))
        formulas = load_workbook(io.BytesIO(content), read_only=True)
        values = cache(lambda: load_workbook(io.BytesIO(content), read_only=True, data_only=True))
        return [
            Grid(sheet.title, _rows(sheet, values))
            for sheet in formulas.worksheets
            if sheet.sheet_state == "visible"
        ]


def _rows(sheet: Any, values: Any) -> Iterator[tuple[int, list[str]]]:
    """Formulas and their results lie in two views. The second is read only if there are any."""
    results, at = None, 0
    with _damage_refused():
        for number, cells in enumerate(_cells(sheet), 1):
            shown = cells
            if any(cell.data_type == "f" for cell in cells):
                results = results or _cells(values()[sheet.title])
                shown, at = next(islice(results, number - at - 1, None)), number
            yield number, [_text(*both) for both in zip(cells, shown, strict=True)]


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs write them wrong
    return (row[:MOST_COLUMNS] for row in islice(sheet.iter_rows(), _LAST_ROW))


def _text(cell: Any, shown: Any) -> str:
    value = shown.value
    if value is None:
        uncalculated = cell.data_type == "f" and shown.data_type != "str"
        cause = _("This formula has no result yet. Open the workbook and save it again.")
        return Unreadable(cause) if uncalculated else ""
    if shown.data_type == "e":
        return Unreadable(_("This cell holds the error {value}.", value=value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(_("This cell holds a date or a time ({value}).", value=value))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if value != int(value):
        # Four decimals or more, so that 1.234 is never taken for a thousand.
        return re.sub(r"(\.\d{4}\d*?)0*$", r"\1", f"{value:.10f}")
    zeros = re.fullmatch(r"0+", shown.number_format or "")
    return str(int(value)).zfill(len(zeros[0]) if zeros else 0)


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can make openpyxl raise anything
        raise Refusal(_("The workbook is damaged, or it is not a workbook.")) from error
