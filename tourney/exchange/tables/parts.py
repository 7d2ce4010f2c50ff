"""Splitting a table that has several evenings one under the other."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tourney.domain.dates import date_in, season_in
from tourney.domain.text import fold
from tourney.exchange.formats.grids import Row
from tourney.exchange.tables.cells import cell_at, full_date_in, is_figure, shown
from tourney.exchange.tables.choices import fingerprint
from tourney.exchange.tables.headers import Header
from tourney.exchange.tables.row_labels import is_label, is_printing_note
from tourney.exchange.tables.titles import NAME_FIELDS, SCORE_FIELDS, Field, meaning_of


def parts_of(header: Header) -> list[Header]:
    """Return a table for each evening, or only this one if it is not divided by dates.

    The dates stand in a column, or in headings. They part evenings only if players come back,
    because a single result can have dates of birth, or a heading for each day of play.
    """
    if header.has(Field.EVENING):
        return [header]
    parts = _by_column(header) if header.has(Field.DATE) else _by_headings(header)
    names = [set(_names_in(part)) for part in parts]
    if sum(map(len, names)) - len(set[str]().union(*names)) < 2:
        return [header]
    return [replace(part, id=fingerprint(header.id, part.rows[0][0])) for part in parts]


def _by_column(header: Header) -> list[Header]:
    """Group the rows by their date. It is often written only in the first row of its evening."""
    position = min(p for p, (field, _n) in header.meanings.items() if field is Field.DATE)
    groups: dict[datetime.date | str, list[Row]] = {}
    day: datetime.date | str = ""
    for number, cells in header.rows:
        cell = cell_at(cells, position)
        # A mistyped date makes a part of its own, so that its date is asked for.
        if _has_scores(cells, header) or full_date_in(cell):
            day = full_date_in(cell) or shown(cell) or day
        groups.setdefault(day, []).append((number, cells))
    above = _about_the_season(header)
    return [
        replace(header, above=above, rows=rows, part=shown(cell_at(rows[0][1], position)))
        for rows in groups.values()
    ]


def _by_headings(header: Header) -> list[Header]:
    """Start a part at each heading with a date. What precedes repeated titles stands above it."""
    titles, season = _folded(header.titles), _about_the_season(header)
    sections: list[tuple[list[Row], list[Row]]] = [([*header.above], [])]
    for row in header.rows:
        above, rows = sections[-1]
        if _is_dated_heading(row[1]):
            sections.append(([*season, row], []))
        elif _folded(row[1]) == titles and not any(_names_in(replace(header, rows=rows))):
            above += rows
            rows.clear()
        else:
            rows.append(row)
    return [
        replace(header, above=above, rows=rows, part=_dated_text(above))
        for above, rows in sections
        if rows
    ]


def _is_dated_heading(cells: Sequence[str]) -> bool:
    texts = [text for text in map(shown, cells) if text and meaning_of(text) != (Field.DATE, 0)]
    found = date_in(texts[0]) if texts else None
    if found is None or is_printing_note(texts[0]):
        return False
    # In a player's row, "1-2" is a shared place.
    return found.year is not None or any(map(str.isalpha, texts[0])) or not texts[1:]


def _dated_text(rows: Sequence[Row]) -> str:
    texts = (shown(cell) for _number, cells in rows for cell in cells)
    return next(filter(date_in, texts), "")[:60]


def _about_the_season(header: Header) -> list[Row]:
    """Return the lines at the top that name the season, since they hold for every evening."""
    return [
        (number, [text])
        for number, cells in header.above
        for text in map(shown, cells)
        if season_in(text) and not date_in(text)
    ]


def _names_in(header: Header) -> Iterator[str]:
    """Yield who has a score, by name or else by number."""
    fields = NAME_FIELDS if any(map(header.has, NAME_FIELDS)) else (Field.NUMBER,)
    positions = [p for p, (field, _n) in header.meanings.items() if field in fields]
    names = (
        " ".join(shown(cell_at(cells, position)) for position in positions)
        for _number, cells in header.rows
        if _has_scores(cells, header) and not is_label(cells[0])
    )
    return filter(None, (fold(name) for name in names if not is_label(name)))


def _has_scores(cells: Sequence[str], header: Header) -> bool:
    meanings = header.meanings.items()
    return any(is_figure(cell_at(cells, p)) for p, (field, _n) in meanings if field in SCORE_FIELDS)


def _folded(cells: Sequence[str]) -> list[str]:
    return [*filter(None, (fold(shown(cell)) for cell in cells))]
