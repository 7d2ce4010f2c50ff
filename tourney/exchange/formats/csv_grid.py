"""Reading CSV as spreadsheets save it: in any usual encoding, with any usual separator."""

import csv
import io
import re

from tourney.exchange.formats.grids import LAST_ROW, Grid, Rows, too_many_rows, within_limits
from tourney.exchange.plain_text import decode
from tourney.language import N_, _
from tourney.refusal import Refusal

# The comma comes last, so that a single column of "Peeters, An" is not cut in two.
_SEPARATORS = ";\t|,"
_BLANK = f"{_SEPARATORS} "
_ESCAPED_FORMULA_STARTS = ("'-", "'+", "'=", "'@")
_LONGEST_LINE = 20_000


def csv_grids(content: bytes) -> list[Grid]:
    """Return a grid for each possible separator, or only for the one that a "sep=" line names.

    The header shows later which grid is right.
    """
    text = decode(content, if_binary=N_("This is not a table. Save it as XLSX or CSV."))
    text = text.rstrip(_BLANK + "\r\n")  # Excel can end with a million empty rows.
    if max(text.count("\n"), text.count("\r")) >= LAST_ROW:
        raise too_many_rows()
    lines = re.split(r"\r\n?|\n", text)
    if max(map(len, lines)) > _LONGEST_LINE:
        raise Refusal(_("A row is longer than {limit} characters.", limit=_LONGEST_LINE))
    height = sum(1 for line in lines if line.strip(_BLANK))
    if hint := re.match(r'"?sep=(.)"?[;,\t]*(?=[\r\n])', text, re.IGNORECASE):
        return [Grid("", _rows(text[hint.end() :], hint[1]), height - 1)]
    return [Grid("", _rows(text, separator), height) for separator in _SEPARATORS]


def _rows(text: str, separator: str) -> Rows:
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            # Our own CSV puts an apostrophe before text that looks like a formula. Remove it.
            texts = [
                cell[1:] if cell.startswith(_ESCAPED_FORMULA_STARTS) else cell for cell in cells
            ]
            yield within_limits(line, texts)
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            _("Row {row} has a quotation mark out of place, or is far too long.", row=line)
        ) from None
