"""Choosing the reader for a file by its content, not by its name.

The workbook readers are slow to load, so each is imported only when it is needed.
"""

import io
import re
import zipfile

from tourney.exchange.formats.csv_grid import csv_grids
from tourney.exchange.formats.grids import MOST_SHEETS, Grid, damage_refused, too_many_sheets
from tourney.exchange.upload import MEGABYTE
from tourney.language import _
from tourney.refusal import Refusal

# These limits are on the unpacked size.
_LARGEST_XLSX = 50 * MEGABYTE
_LARGEST_ODS = 25 * MEGABYTE  # It is read into memory whole, at ten times its size.
_LARGEST_PART = 5 * MEGABYTE  # Styles and shared texts are read whole too, and slowly.


def grids_in(content: bytes) -> list[Grid]:
    """Return the grids in an XLSX, ODS, XLS or CSV file."""
    if content.startswith(b"PK\x03\x04"):
        return _zipped_grids(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        from tourney.exchange.formats.xls_grid import xls_grids

        with damage_refused():
            return xls_grids(content)
    if content.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<", b"%PDF", b"{")):
        raise Refusal(_("This is not a table. Save it as XLSX or CSV."))
    return csv_grids(content)


def _zipped_grids(content: bytes) -> list[Grid]:
    """Return the grids in an XLSX or ODS file, after checking its size without unpacking it."""
    with damage_refused(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        is_ods = "mimetype" in archive.namelist()
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    if sum(sizes.values()) > (limit := _LARGEST_ODS if is_ods else _LARGEST_XLSX):
        raise Refusal(_("The workbook unpacks to more than {limit} MB.", limit=limit // MEGABYTE))
    sheets = {name for name in sizes if re.search(r"worksheets/[^/]+$|^content\.xml$", name)}
    if len(sheets) > MOST_SHEETS:
        raise too_many_sheets()
    if any(sizes[name] > _LARGEST_PART for name in sizes.keys() - sheets if name.endswith(".xml")):
        limit = _LARGEST_PART // MEGABYTE
        raise Refusal(_("The workbook's texts or styles take more than {limit} MB.", limit=limit))
    if is_ods:
        from tourney.exchange.formats.ods_grid import ods_grids

        with damage_refused():
            return ods_grids(content)
    from tourney.exchange.formats.xlsx_grid import xlsx_grids

    with damage_refused(TypeError):  # This is how openpyxl rejects an attribute in the XML.
        return xlsx_grids(content)
