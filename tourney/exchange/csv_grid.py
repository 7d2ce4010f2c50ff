"""Text files as spreadsheets save them: in any usual encoding, with any usual separator."""

import codecs
import csv
import io
import re

from tourney.exchange.grids import LAST_ROW, Grid, Rows, too_many_rows, within_limits
from tourney.language import _
from tourney.refusal import Refusal

# The comma comes last, so that a single column of "Peeters, An" is not cut in two.
_SEPARATORS = ";\t|,"
_BLANK = f"{_SEPARATORS} "
_SHIELDED = ("'-", "'+", "'=", "'@")
_LONGEST_LINE = 20_000
_UTF8_LETTER = re.compile(rb"[A-Za-z][\xc3-\xc5][\x80-\xbf]|[\xc3-\xc5][\x80-\xbf][a-z]")
# What an accent from DOS or an old Mac becomes when it is read as Windows-1252.
_GARBLED = re.compile(r"[A-Za-z](?:[‚ƒ„†‡ˆ‰‹‘•˜¡¢¤]|[…™›£³¹][a-z])|[a-z][ŽŠ]")


def csv_grids(content: bytes) -> list[Grid]:
    """The text cut by each separator that it may have. The header shows which one is right."""
    text = decode(content).rstrip(_BLANK + "\r\n")  # Excel can end with a million empty rows
    if max(text.count("\n"), text.count("\r")) >= LAST_ROW:
        raise too_many_rows()
    lines = re.split(r"\r\n?|\n", text)
    if max(map(len, lines)) > _LONGEST_LINE:
        raise Refusal(_("A row is longer than {limit} characters.", limit=_LONGEST_LINE))
    height = sum(1 for line in lines if line.strip(_BLANK))
    if hint := re.match(r'"?sep=(.)"?[;,\t]*(?=[\r\n])', text, re.IGNORECASE):
        return [Grid("", _rows(text[hint.end() :], hint[1]), height - 1)]
    return [Grid("", _rows(text, separator), height) for separator in _SEPARATORS]


def decode(content: bytes) -> str:
    encoding = _declared_encoding(content)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _UTF8_LETTER.search(content):
            raise _unknown_encoding(content[: error.start].count(b"\n") + 1) from None
        text = content.decode("cp1252", errors="replace")
        if odd := _GARBLED.search(text) or re.search("\ufffd", text):
            raise _unknown_encoding(text[: odd.start()].count("\n") + 1) from None
    if "\0" in text:
        raise Refusal(_("This is not a table. Save it as XLSX or CSV."))
    return text.removesuffix("\x1a")  # the end-of-file mark of DOS


def _declared_encoding(content: bytes) -> str | None:
    if content.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content[1:8:2] == bytes(4):
        return "utf-16-le"
    return "utf-16-be" if content[0:8:2] == bytes(4) else None


def _unknown_encoding(line: int) -> Refusal:
    return Refusal(
        _(
            "Row {row} has letters that cannot be read with certainty. "
            "Save the file as XLSX, or as CSV in UTF-8.",
            row=line,
        )
    )


def _rows(text: str, separator: str) -> Rows:
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            # Our own CSV shields text that looks like a formula with an apostrophe.
            yield within_limits(line, [it[1:] if it.startswith(_SHIELDED) else it for it in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            _("Row {row} has a quotation mark out of place, or is far too long.", row=line)
        ) from None
