"""Finding the table in a file: which worksheet, which rows are its titles, what each column is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from tourney.domain.dates import date_in
from tourney.domain.players.names import name_key
from tourney.domain.players.word_order import surname_comes_first
from tourney.domain.text import fold
from tourney.exchange.formats.file_kinds import grids_in
from tourney.exchange.formats.grids import Grid, Row
from tourney.exchange.tables.cells import cell_at, shown
from tourney.exchange.tables.choices import ColumnChoices, HeaderChoices, fingerprint
from tourney.exchange.tables.guesses import Guesses
from tourney.exchange.tables.name_columns import find_names
from tourney.exchange.tables.score_columns import find_evenings, find_total
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.sheets import Sheet
from tourney.exchange.tables.titles import Field, Meaning
from tourney.language import _, enumeration, numeral
from tourney.refusal import Refusal

_ROWS_FOR_AN_EXAMPLE = 20


@dataclass(frozen=True)
class Column:
    """A column as the preview shows it. Its `key` stays the same if columns are put before it."""

    position: int
    key: str
    title: str
    example: str
    meaning: Meaning | None


@dataclass(frozen=True, eq=False)
class Header:
    """A table's titles and what they mean, with the rows under them.

    It is the best reading of a worksheet, even if that is not good enough to import.
    """

    id: str  # This tells the table from the others in one import.
    key: str  # Tables with the same titles have the same key, whatever their evenings.
    grid: Grid
    titles: list[str]  # This is empty for a table without titles.
    meanings: dict[int, Meaning]
    above: Sequence[Row]
    rows: Sequence[Row]
    columns: Sequence[Column]  # These have a title, or a value near the top.
    guessed: Sequence[int]  # These columns were recognised only by what they hold.
    choices: HeaderChoices
    surname_first: bool | None  # This is None if nothing shows the order of the names.
    remembered: bool  # Choices for the columns of an earlier file were applied.
    sheets: Sequence[str] = ()  # These are all the visible worksheets.
    rivals: Sequence[str] = ()  # If several worksheets hold such a list, these are their names.
    part: str = ""  # This is the date or heading of one evening, if its worksheet has several.

    @property
    def sheet(self) -> str:
        return self.grid.name

    @property
    def has_whole_names(self) -> bool:
        """Whether one column holds both parts of each name."""
        return self.has(Field.NAME) and not (
            self.has(Field.FIRST_NAME) or self.has(Field.LAST_NAME)
        )

    def has(self, field: Field) -> bool:
        return any(meaning[0] is field for meaning in self.meanings.values())


def find_header(content: bytes, shape: Shape, choices: ColumnChoices) -> Header:
    """Return the header that fits the shape best, with the user's choices applied."""
    grids = grids_in(content)
    sheets = _sheets(grids, shape, choices)
    merits = [sheet.merit for sheet in sheets]
    best = max(merits)
    rivals = [
        sheet.grid.name
        for sheet, merit in zip(sheets, merits, strict=True)
        if sheet.grid.name and (merit[0] if best[0] else merit[2])
    ]
    header = _header_of(sheets[merits.index(best)], shape, choices, source="")
    require_chosen_columns([header], choices)
    names = [grid.name for grid in grids if grid.name]
    return replace(header, sheets=names, rivals=rivals if rivals[1:] else ())


def find_headers(content: bytes, shape: Shape, choices: ColumnChoices, source: str) -> list[Header]:
    """Return a header for each worksheet that is not empty. `source` tells files apart."""
    sheets = _sheets(grids_in(content), shape, choices, is_each_needed=True)
    if not sheets[0].grid.name:  # A text file has a grid for each possible separator.
        sheets = [max(sheets, key=lambda sheet: sheet.merit)]
    return [_header_of(sheet, shape, choices, source) for sheet in sheets]


def require_chosen_columns(headers: Sequence[Header], choices: ColumnChoices) -> None:
    """Refuse a choice for a column that is not there, because it was probably mistyped."""
    known = {name_key(name) for header in headers for name in (header.sheet, header.part)} | {
        name_key(name)
        for header in headers
        for column in header.columns
        for name in (cell_at(header.titles, column.position), letters_of(column.position))
    }
    if absent := [
        title for title in {**choices.by_title, **choices.dates} if name_key(title) not in known
    ]:
        raise Refusal(_("There is no column “{column}”.", column=enumeration(absent)))


def letters_of(position: int) -> str:
    """Return the letters that a spreadsheet shows above a column."""
    first, last = divmod(position, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def column_name(position: int, titles: Sequence[str]) -> str:
    """Return a column's title, or its letters if it has none. Twins get both."""
    title = cell_at(titles, position)
    if title and titles.count(title) > 1:
        return f"{title[:40]} ({letters_of(position)})"
    return title[:40] or letters_of(position)


def position_of(name: str, titles: Sequence[str]) -> list[int]:
    """Return the columns with this title, or else the one with these letters."""
    titled = [
        position for position, title in enumerate(titles) if name_key(title) == name_key(name)
    ]
    if titled or not re.fullmatch("[A-Ia-i]?[A-Za-z]", name):
        return titled
    first, last = (ascii_uppercase.find(letter) for letter in name.upper().rjust(2))
    return [(first + 1) * len(ascii_uppercase) + last]


def _sheets(
    grids: Sequence[Grid], shape: Shape, choices: ColumnChoices, is_each_needed: bool = False
) -> list[Sheet]:
    """Return the grids that hold anything, with their titles found.

    A grid that is refused may only be a wrong separator or another worksheet, so its refusal is
    raised only if no other grid has a known column.
    """
    if choices.sheet:
        grids = [grid for grid in grids if grid.name.casefold() == choices.sheet.casefold()]
        if not grids:
            raise Refusal(_("There is no worksheet “{sheet}”.", sheet=choices.sheet))
    sheets, refusals = [], [Refusal(_("The file is empty."))]
    for grid in grids:
        try:
            sheets.append(Sheet(grid, shape, choices))
        except Refusal as refusal:
            if is_each_needed and grid.name:
                raise
            refusals.append(refusal)
    sheets = [sheet for sheet in sheets if not sheet.is_empty]
    if not sheets or (refusals[1:] and not any(sheet.title_rows.meanings for sheet in sheets)):
        raise refusals[-1]
    return sheets


def _header_of(sheet: Sheet, shape: Shape, choices: ColumnChoices, source: str) -> Header:
    titles, rows = sheet.title_rows.titles, sheet.body
    undated = (re.sub(r"[0-9]", "", fold(title)) for title in titles if not date_in(title))
    key = fingerprint(shape.name, [*dict.fromkeys(filter(None, undated))])
    keys = _column_keys(titles, max(map(len, [titles, *(cells for _number, cells in rows)])))
    earlier = choices.remembered.get(key, HeaderChoices()) if titles else HeaderChoices()
    own = earlier.overruled_by(_by_command(choices, titles, keys))
    own = own.overruled_by(choices.by_header.get(key, HeaderChoices()))
    guesses = _guesses(
        sheet, shape, {p: own.columns[k] for p, k in enumerate(keys) if k in own.columns}
    )
    meanings = {
        position: (field, position if field is Field.EVENING else n)
        for position, (field, n) in sorted(guesses.meanings.items())
    }
    columns = [
        Column(position, column_key, column_name(position, titles), example, meanings.get(position))
        for position, column_key in enumerate(keys)
        if (example := _example(sheet, position))
        or cell_at(titles, position)
        or position in meanings
    ]
    is_order_open = own.surname_first is None
    return Header(
        id=fingerprint(source, sheet.grid.name),
        key=key,
        grid=sheet.grid,
        titles=titles,
        meanings=meanings,
        above=sheet.above,
        rows=rows,
        columns=columns,
        guessed=guesses.by_content,
        choices=own,
        surname_first=_surname_comes_first(titles, meanings, rows)
        if is_order_open
        else own.surname_first,
        remembered=any(column_key in earlier.columns for column_key in keys),
    )


def _by_command(
    choices: ColumnChoices, titles: Sequence[str], keys: Sequence[str]
) -> HeaderChoices:
    """Return the choices that a command gives by title or letter, keyed as those of a preview."""
    named = {**dict.fromkeys(choices.dates, (Field.EVENING, 0)), **choices.by_title}
    columns = {
        keys[position]: meaning
        for name, meaning in named.items()
        for position in position_of(name, titles)
        if position < len(keys)
    }
    return HeaderChoices(columns, surname_first=choices.surname_first)


def _guesses(sheet: Sheet, shape: Shape, chosen: dict[int, Meaning | None]) -> Guesses:
    in_use = {
        p: meaning if meaning and meaning[0] in shape.uses else None
        for p, meaning in chosen.items()
    }
    guesses = Guesses(sheet, shape, in_use)
    if shape.lists_players:
        guesses.take_likely_titles()
        guesses.drop_what_does_not_fit()
        find_names(guesses)
        find_evenings(guesses)
        find_total(guesses)
    return guesses


def _column_keys(titles: Sequence[str], width: int) -> list[str]:
    """Key each column by its title and by how many before it have that title."""
    seen, keys = Counter[str](), []
    for position in range(width):
        title = name_key(cell_at(titles, position))
        keys.append(fingerprint(title, seen[title]))
        seen[title] += 1
    return keys


def _example(sheet: Sheet, position: int) -> str:
    texts = (
        shown(cell_at(cells, position)) for _number, cells in sheet.body[:_ROWS_FOR_AN_EXAMPLE]
    )
    text = next(filter(None, texts), "")[:40]
    is_fraction = sheet.grid.name and re.fullmatch(r"-?[0-9]+\.[0-9]{4,}", text)
    return numeral(round(float(text), 4)) if is_fraction else text


def _surname_comes_first(
    titles: Sequence[str], meanings: dict[int, Meaning], rows: Sequence[Row]
) -> bool | None:
    """Decide the order within a column of whole names, by the names or else by its title."""
    positions = {field: position for position, (field, _n) in meanings.items()}
    if Field.NAME not in positions or {Field.FIRST_NAME, Field.LAST_NAME} & positions.keys():
        return None
    position = positions[Field.NAME]
    by_names = surname_comes_first(shown(cell_at(cells, position)) for _number, cells in rows)
    by_title = re.fullmatch(r"(naam|nom)(en|et)?(voornaam|prenom)", fold(cell_at(titles, position)))
    return True if by_names is None and by_title else by_names
