"""The one table reader: it finds the header in a CSV or XLSX file and gives the rows under it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from tourney.domain.names import split_name
from tourney.domain.players import MOST_PLAYERS
from tourney.domain.text import clean, parse_text
from tourney.exchange.csv_grid import csv_grids
from tourney.exchange.grids import MOST_COLUMNS, Grid, Unreadable
from tourney.exchange.headers import Field, Meaning, meaning_of
from tourney.exchange.upload import Upload
from tourney.language import _, enumeration
from tourney.refusal import Refusal

T = TypeVar("T")

NAME_FIELDS = (Field.NAME, Field.FIRST_NAME, Field.PARTICLE, Field.LAST_NAME)
_ROWS_ABOVE_HEADER = 50
_MOST_LINES = 1_100_000  # a spreadsheet may save all of its empty rows


@dataclass(frozen=True)
class Shape:
    """The fields that a kind of list uses. It needs one of each group in `needs`."""

    uses: Collection[Field]
    needs: tuple[Collection[Field], ...]
    advice: str


@dataclass(frozen=True)
class Line:
    number: int
    cells: dict[Meaning, str]


@dataclass
class Table:
    """Collects the faults of all rows, so that the user hears of them at once."""

    upload: Upload
    titles: dict[Meaning, str]
    ignored: list[str]
    lines: list[Line] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)

    def has(self, wanted: Field) -> bool:
        return (wanted, 0) in self.titles

    def read(self, line: Line, wanted: Field, parse: Callable[[str], T], n: int = 0) -> T:
        """A bad cell is noted as a fault, and reads as an empty one."""
        text = line.cells.get((wanted, n), "")
        try:
            if isinstance(text, Unreadable):
                raise Refusal(text)
            return parse(text)
        except Refusal as refusal:
            place = _(
                "Row {row}, column “{column}”", row=line.number, column=self.titles[wanted, n]
            )
            self.faults.append((line.number, f"{place}: {refusal}"))
            return parse("")

    def name_in(self, line: Line) -> tuple[str, str]:
        """First and last name. Beside a first name, "Naam" is the last name, as in Belgium."""
        name, first, particle, last = (self.read(line, part, parse_text) for part in NAME_FIELDS)
        if not last and first:
            last = name.removeprefix(f"{first} ").removesuffix(f" {first}").rstrip(",")
        if not last:
            return split_name(name or first)
        return first, parse_text(f"{particle} {last}")

    @contextmanager
    def checking(self, row: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults.append((row, _("Row {row}", row=row) + f": {refusal}"))

    def is_faulty(self, line: Line) -> bool:
        return bool(self.faults) and self.faults[-1][0] == line.number

    def refuse_if_faulty(self) -> None:
        if self.faults:
            raise self.upload.refusal(*(text for _row, text in sorted(self.faults)))


@dataclass(frozen=True)
class _Header:
    grid: Grid
    cells: list[str]
    meanings: dict[int, Meaning]


def read_table(upload: Upload, shape: Shape) -> Table:
    try:
        header = _only_header(_grids(upload.content), shape)
        table = Table(upload, _titles(header), _ignored(header))
        _read_lines(header, table)
    except Refusal as refusal:
        raise upload.refusal(refusal.reason) from refusal
    return table


def _grids(content: bytes) -> list[Grid]:
    if content.startswith(b"PK\x03\x04"):
        from tourney.exchange.xlsx_grid import xlsx_grids  # openpyxl is slow to load

        return xlsx_grids(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(_("This is an old XLS file, or it has a password. Save it as plain XLSX."))
    return csv_grids(content)


def _only_header(grids: list[Grid], shape: Shape) -> _Header:
    headers: list[_Header] = []
    troubles = []
    for grid in grids:
        try:
            headers += islice(_headers_in(grid, shape), 1)
        except Refusal as trouble:
            troubles.append(trouble)
    if not headers:
        unreadable = troubles and len(troubles) == len(grids)
        raise troubles[-1] if unreadable else Refusal(shape.advice)
    if len(sheets := [header.grid.name for header in headers if header.grid.name]) > 1:
        raise Refusal(
            _(
                "More than one worksheet holds such a list: {sheets}. "
                "Hide the others, or save the right one by itself.",
                sheets=enumeration(sheets),
            )
        )
    return max(headers, key=lambda header: len(header.meanings))


def _headers_in(grid: Grid, shape: Shape) -> Iterator[_Header]:
    for _number, cells in islice(grid.rows, _ROWS_ABOVE_HEADER):
        meanings = {
            at: meaning
            for at, title in enumerate(cells[:MOST_COLUMNS])
            if (meaning := meaning_of(title)) and meaning[0] in shape.uses
        }
        fields = {meaning[0] for meaning in meanings.values()}
        if all(fields.intersection(group) for group in shape.needs):
            yield _Header(grid, cells, meanings)


def _titles(header: _Header) -> dict[Meaning, str]:
    titles: dict[Meaning, str] = {}
    for at, meaning in header.meanings.items():
        title = clean(header.cells[at])
        if meaning in titles:
            raise Refusal(
                _(
                    "The columns “{one}” and “{other}” mean the same. Remove or rename one.",
                    one=titles[meaning],
                    other=title,
                )
            )
        titles[meaning] = title
    return titles


def _ignored(header: _Header) -> list[str]:
    titles = enumerate(header.cells[:MOST_COLUMNS])
    return [clean(title)[:40] for at, title in titles if at not in header.meanings and clean(title)]


def _read_lines(header: _Header, table: Table) -> None:
    is_text = not header.grid.name
    for number, cells in header.grid.rows:
        if len(table.lines) + len(table.faults) > MOST_PLAYERS or number > _MOST_LINES:
            break
        used = {meaning: cells[at] for at, meaning in header.meanings.items() if at < len(cells)}
        if not any(map(clean, used.values())) or cells == header.cells:
            continue
        with table.checking(number):
            # In a text file, a cell too many means that all after it have shifted.
            if is_text and any(map(clean, cells[len(header.cells) :])):
                raise Refusal(_("It has more cells than the header. Is there a comma in a value?"))
            table.lines.append(Line(number, used))
    else:
        if len(table.lines) <= MOST_PLAYERS:
            return
    raise Refusal(_("The list has more than {limit} players.", limit=MOST_PLAYERS))
