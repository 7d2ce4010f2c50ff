"""Finding the table in a file: which worksheet, which row is the header, what each column is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from string import ascii_uppercase

from tourney.domain.players.names import name_key
from tourney.domain.text import clean
from tourney.exchange.file_kinds import grids_in
from tourney.exchange.grids import Grid, Merged, Rows, Unreadable
from tourney.exchange.headers import Field, Meaning, meanings_of
from tourney.language import _, enumeration
from tourney.refusal import Refusal

_ROWS_ABOVE_HEADER = 50
_ROWS_TO_SAMPLE = 20


@dataclass(frozen=True)
class Shape:
    """The fields that a kind of list uses. It needs one of each group in `needs`."""

    uses: Collection[Field]
    needs: tuple[Collection[Field], ...]
    advice: str  # to be translated

    def is_met_by(self, meanings: Mapping[int, Meaning]) -> bool:
        fields = {meaning[0] for meaning in meanings.values()}
        return all(fields.intersection(group) for group in self.needs)


@dataclass(frozen=True)
class Layout:
    """What the user says about a file, over what we make of it. A column set to None is ignored."""

    sheet: str = ""
    by_title: Mapping[str, Meaning | None] = field(default_factory=dict)
    by_position: Mapping[int, Meaning | None] = field(default_factory=dict)
    has_header: bool = True


@dataclass(frozen=True)
class Column:
    position: int
    title: str
    example: str
    meaning: Meaning | None


@dataclass(frozen=True)
class Header:
    """The best reading of a file, even if that is not good enough to import it."""

    sheet: str
    titles: list[str]
    meanings: dict[int, Meaning]
    rows: Rows  # those under it
    height: int  # how many of them are not empty
    merged: Merged
    sheets: Sequence[str] = ()  # all that the workbook has
    rivals: Sequence[str] = ()  # the worksheets that hold such a list, if more than one does
    columns: Sequence[Column] = ()  # those with a title or with anything near the top


def find_header(content: bytes, shape: Shape, layout: Layout) -> Header:
    grids = grids_in(content)
    sheets = [grid.name for grid in grids if grid.name]
    if layout.sheet:
        grids = [grid for grid in grids if grid.name.casefold() == layout.sheet.casefold()]
        if not grids:
            raise Refusal(_("There is no worksheet “{sheet}”.", sheet=layout.sheet))
    headers = _headers_of(grids, shape, layout)
    header = max(headers, key=lambda it: _merit(it, shape))
    rivals = [it.sheet for it in headers if it.sheet and shape.is_met_by(it.meanings)]
    _require_titles(header, layout)

    if not layout.has_header:
        header = replace(header, titles=[""] * len(header.titles), meanings={})
    else:
        next(header.rows)
    chosen = header.meanings | dict(layout.by_position)
    meanings = {at: it for at, it in sorted(chosen.items()) if it and it[0] in shape.uses}
    first = list(islice(header.rows, _ROWS_TO_SAMPLE))
    header = replace(header, meanings=meanings, rows=chain(first, header.rows))
    columns = _columns(header, [cells for _number, cells in first])
    return replace(header, sheets=sheets, rivals=rivals if rivals[1:] else (), columns=columns)


def column_name(position: int, titles: Sequence[str]) -> str:
    """Its title, or else the letters above it in a spreadsheet."""
    if title := "".join(titles[position : position + 1]):
        return title[:40]
    first, last = divmod(position, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def _headers_of(grids: Sequence[Grid], shape: Shape, layout: Layout) -> list[Header]:
    """Trouble with a wrong separator or another worksheet counts only if no list is found."""
    headers: list[Header] = []
    troubles = [Refusal(_("The file is empty."))]
    for grid in grids:
        try:
            headers += filter(None, [_header_in(grid, shape, layout)])
        except Refusal as trouble:
            troubles.append(trouble)
    if not headers or (troubles[1:] and not any(it.meanings for it in headers)):
        raise troubles[-1]
    return headers


def _header_in(grid: Grid, shape: Shape, layout: Layout) -> Header | None:
    """The first row that has what the shape needs, else the likeliest. `rows` starts with it."""
    told = {name_key(title): meaning for title, meaning in layout.by_title.items()}
    filled = (row for row in grid.rows if any(row[1]))
    seen, headers = [], []
    for row in islice(filled, _ROWS_ABOVE_HEADER):
        titles = ["" if isinstance(c, Unreadable) else clean(c) for c in row[1]]
        meanings = {
            at: meaning
            for at, (title, usual) in enumerate(zip(titles, meanings_of(titles), strict=True))
            if (meaning := told.get(name_key(title[:100]), usual)) and meaning[0] in shape.uses
        }
        seen.append(row)
        headers.append(
            Header(grid.name, titles, meanings, filled, grid.height - len(seen), grid.merged)
        )
        if shape.is_met_by(meanings):
            break
    if not headers:
        return None
    at = max(range(len(headers)), key=lambda at: _merit(headers[at], shape))
    return replace(headers[at], rows=chain(seen[at:], filled))


def _merit(header: Header, shape: Shape) -> tuple[bool, int, int]:
    return shape.is_met_by(header.meanings), len(header.meanings), sum(map(bool, header.titles))


def _require_titles(header: Header, layout: Layout) -> None:
    titles = set(map(name_key, header.titles))
    if absent := [title for title in layout.by_title if name_key(title) not in titles]:
        raise Refusal(_("There is no column “{column}”.", column=enumeration(absent)))


def _columns(header: Header, rows: Sequence[list[str]]) -> list[Column]:
    columns = []
    for at in range(max(map(len, [header.titles, *rows]))):
        cells = (row[at] for row in rows if at < len(row) and not isinstance(row[at], Unreadable))
        example = next(filter(None, map(clean, cells)), "")[:40]
        if example or any(header.titles[at : at + 1]):
            title = column_name(at, header.titles)
            columns.append(Column(at, title, example, header.meanings.get(at)))
    return columns
