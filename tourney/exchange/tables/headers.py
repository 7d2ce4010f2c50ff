"""Finding the table in a file: which worksheet, which row is the header, what each column is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from string import ascii_uppercase

from tourney.domain.players.names import name_key
from tourney.domain.text import clean
from tourney.exchange.formats.file_kinds import grids_in
from tourney.exchange.formats.grids import Grid, Merged, Rows, Unreadable
from tourney.exchange.tables.titles import Field, Meaning, meanings_of
from tourney.language import _, enumeration
from tourney.refusal import Refusal

_ROWS_ABOVE_HEADER = 50
_ROWS_TO_SAMPLE = 20


@dataclass(frozen=True)
class Shape:
    """The columns that one kind of list uses. It needs one field of each group in `needs`."""

    uses: Collection[Field]
    needs: tuple[Collection[Field], ...]
    advice: str  # This is translated and shown if a needed column is missing.

    def is_met_by(self, meanings: Mapping[int, Meaning]) -> bool:
        fields = {meaning[0] for meaning in meanings.values()}
        return all(fields.intersection(group) for group in self.needs)


@dataclass(frozen=True)
class ColumnChoices:
    """The user's choice of worksheet and columns, which overrides what is detected.

    A column that is set to None is ignored.
    """

    sheet: str = ""
    by_title: Mapping[str, Meaning | None] = field(default_factory=dict)
    by_position: Mapping[int, Meaning | None] = field(default_factory=dict)
    has_header: bool = True


@dataclass(frozen=True)
class Column:
    """A column as the preview shows it, with an example of its values."""

    position: int
    title: str
    example: str
    meaning: Meaning | None


@dataclass(frozen=True)
class Header:
    """The header found in a file, with the rows under it.

    It is the best reading of the file, even if that is not good enough to import.
    """

    sheet: str
    titles: list[str]
    meanings: dict[int, Meaning]
    rows: Rows  # The rows under the header can be read only once.
    height: int  # This counts those rows that are not empty.
    merged: Merged
    sheets: Sequence[str] = ()  # These are all the visible worksheets.
    rivals: Sequence[str] = ()  # If several worksheets hold such a list, these are their names.
    columns: Sequence[Column] = ()  # These have a title, or a value near the top.


def find_header(content: bytes, shape: Shape, layout: ColumnChoices) -> Header:
    """Return the header that fits the shape best, with the user's layout applied."""
    grids = grids_in(content)
    sheets = [grid.name for grid in grids if grid.name]
    if layout.sheet:
        grids = [grid for grid in grids if grid.name.casefold() == layout.sheet.casefold()]
        if not grids:
            raise Refusal(_("There is no worksheet “{sheet}”.", sheet=layout.sheet))
    headers = _headers_of(grids, shape, layout)
    header = max(headers, key=lambda candidate: _merit(candidate, shape))
    rivals = [
        candidate.sheet
        for candidate in headers
        if candidate.sheet and shape.is_met_by(candidate.meanings)
    ]
    _require_titles(header, layout)

    if not layout.has_header:
        header = replace(header, titles=[""] * len(header.titles), meanings={})
    else:
        next(header.rows)
    chosen = header.meanings | dict(layout.by_position)
    meanings = {
        position: meaning
        for position, meaning in sorted(chosen.items())
        if meaning and meaning[0] in shape.uses
    }
    sample = list(islice(header.rows, _ROWS_TO_SAMPLE))
    header = replace(header, meanings=meanings, rows=chain(sample, header.rows))
    columns = _columns(header, [cells for _number, cells in sample])
    return replace(header, sheets=sheets, rivals=rivals if rivals[1:] else (), columns=columns)


def column_name(position: int, titles: Sequence[str]) -> str:
    """Return a column's title, or else the letters above it in a spreadsheet."""
    if title := "".join(titles[position : position + 1]):
        return title[:40]
    first, last = divmod(position, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def _headers_of(grids: Sequence[Grid], shape: Shape, layout: ColumnChoices) -> list[Header]:
    """Return the best header of each grid that has one.

    A grid that is refused may only be a wrong separator or another worksheet, so its refusal is
    raised only if no other grid has a known column.
    """
    headers: list[Header] = []
    refusals = [Refusal(_("The file is empty."))]
    for grid in grids:
        try:
            headers += filter(None, [_header_in(grid, shape, layout)])
        except Refusal as refusal:
            refusals.append(refusal)
    if not headers or (refusals[1:] and not any(header.meanings for header in headers)):
        raise refusals[-1]
    return headers


def _header_in(grid: Grid, shape: Shape, layout: ColumnChoices) -> Header | None:
    """Return the first row that has what the shape needs, or else the likeliest, as a header.

    Its `rows` still start with the header row itself.
    """
    chosen = {name_key(title): meaning for title, meaning in layout.by_title.items()}
    filled = (row for row in grid.rows if any(row[1]))
    seen, headers = [], []
    for row in islice(filled, _ROWS_ABOVE_HEADER):
        titles = ["" if isinstance(cell, Unreadable) else clean(cell) for cell in row[1]]
        meanings = {
            position: meaning
            for position, (title, usual) in enumerate(zip(titles, meanings_of(titles), strict=True))
            if (meaning := chosen.get(name_key(title[:100]), usual)) and meaning[0] in shape.uses
        }
        seen.append(row)
        headers.append(
            Header(grid.name, titles, meanings, filled, grid.height - len(seen), grid.merged)
        )
        if shape.is_met_by(meanings):
            break
    if not headers:
        return None
    best = max(range(len(headers)), key=lambda index: _merit(headers[index], shape))
    return replace(headers[best], rows=chain(seen[best:], filled))


def _merit(header: Header, shape: Shape) -> tuple[bool, int, int]:
    """Return a sort key that is highest for the likeliest header."""
    return shape.is_met_by(header.meanings), len(header.meanings), sum(map(bool, header.titles))


def _require_titles(header: Header, layout: ColumnChoices) -> None:
    titles = set(map(name_key, header.titles))
    if absent := [title for title in layout.by_title if name_key(title) not in titles]:
        raise Refusal(_("There is no column “{column}”.", column=enumeration(absent)))


def _columns(header: Header, rows: Sequence[list[str]]) -> list[Column]:
    columns = []
    for position in range(max(map(len, [header.titles, *rows]))):
        cells = (
            row[position]
            for row in rows
            if position < len(row) and not isinstance(row[position], Unreadable)
        )
        example = next(filter(None, map(clean, cells)), "")[:40]
        if example or any(header.titles[position : position + 1]):
            title = column_name(position, header.titles)
            columns.append(Column(position, title, example, header.meanings.get(position)))
    return columns
