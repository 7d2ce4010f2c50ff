"""A worksheet whose first rows are at hand, and the search for its titles among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest

from tourney.domain.players.names import name_key
from tourney.domain.players.word_order import is_first_name
from tourney.exchange.formats.grids import MOST_ROWS, Grid, Row, too_many_rows
from tourney.exchange.tables.cells import cell_at, is_figure, is_text, shown
from tourney.exchange.tables.choices import ColumnChoices
from tourney.exchange.tables.row_labels import is_label
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.titles import (
    NAME_FIELDS,
    Field,
    Meaning,
    is_dated_evening,
    likely_meaning_of,
    meaning_of,
    meanings_of,
)

_ROWS_ABOVE_HEADER = 50


@dataclass(frozen=True)
class TitleRows:
    """The titles of a table. `first` and `depth` place them among the sheet's filled rows.

    A table without titles has a depth of 0. `meanings` has what the titles say for certain.
    """

    titles: list[str]
    first: int
    depth: int
    meanings: dict[int, Meaning]
    likely: dict[int, Meaning]

    def merit(self, shape: Shape) -> tuple[bool, bool, bool, int, int]:
        """Return a sort key that is highest for the likeliest titles."""
        known, width = self.likely | self.meanings, sum(map(bool, self.titles))
        is_sure = shape.is_met_by(self.meanings)
        return is_sure, len(self.titles) > 1 < width, shape.is_met_by(known), len(known), width


class Sheet:
    """One grid with its titles found. Its other rows are read only when they are asked for."""

    def __init__(self, grid: Grid, shape: Shape, choices: ColumnChoices) -> None:
        self.grid, self._shape = grid, shape
        self._chosen = {name_key(title): meaning for title, meaning in choices.by_title.items()}
        self._unread = (row for row in grid.rows if any(cell.strip() for cell in row[1]))
        self._top = list(islice(self._unread, _ROWS_ABOVE_HEADER + 1))
        self.is_empty = not self._top
        self.title_rows = self._find_titles(choices.has_header)

    @property
    def above(self) -> list[Row]:
        """The filled rows above the titles."""
        return self._top[: self.title_rows.first]

    @property
    def merit(self) -> tuple[bool, bool, bool, int, int]:
        """A sort key that is highest for the likeliest worksheet, or separator of a text file."""
        is_sure, has_columns, is_likely, known, width = self.title_rows.merit(self._shape)
        if not self.title_rows.titles:
            has_columns = sum(map(bool, self._texts(self.title_rows.first))) > 1
        return is_sure, has_columns, is_likely, known, width

    @cached_property
    def body(self) -> list[Row]:
        """The filled rows under the titles. A list that is too long is refused unread."""
        start = self.title_rows.first + self.title_rows.depth
        if self.grid.height - start > MOST_ROWS:
            raise too_many_rows()
        return [*self._top[start:], *self._unread]

    def _find_titles(self, has_header: bool | None) -> TitleRows:
        """Take the first row with sure titles for all that is needed, or else the likeliest."""
        candidates = []
        for candidate in self._candidates():
            candidates.append(candidate)
            if self._shape.is_met_by(candidate.meanings):
                break
        untitled = TitleRows([], 0, 0, {}, {})
        best = max(candidates, key=lambda rows: rows.merit(self._shape), default=untitled)
        if not (best.meanings or best.likely):
            best = self._titles_by_content(has_header) or best
        return TitleRows([], best.first, 0, {}, {}) if has_header is False else best

    def _candidates(self) -> Iterator[TitleRows]:
        """Yield each top row as titles, joined to the next row if the two say more together."""
        singles = [
            self._title_rows(self._texts(index), index, 1) for index in range(len(self._top))
        ]
        for upper, lower in islice(zip_longest(singles, singles[1:]), _ROWS_ABOVE_HEADER):
            if lower and _may_be_one_header(upper, lower):
                both = self._title_rows(_joined(upper.titles, lower.titles), upper.first, 2)
                says_more = len(both.meanings) > max(len(upper.meanings), len(lower.meanings))
                if says_more or _only_explains(upper, lower):
                    yield both
                    continue
            yield upper

    def _titles_by_content(self, has_header: bool | None) -> TitleRows | None:
        """Find unknown titles as the text above the first row that has a name and a figure."""
        for index, (_number, cells) in enumerate(self._top):
            figures = [position for position, cell in enumerate(cells) if is_figure(cell)]
            if not (figures and any(map(is_text, cells))):
                continue
            before = self._texts(index - 1) if index else []
            has_text_over_figures = any(is_text(cell_at(before, position)) for position in figures)
            is_a_caption = sum(map(bool, before)) == 1 and is_text(before[0])
            if has_text_over_figures and not is_a_caption:
                return self._title_rows(before, index - 1, 1)
            if not any(map(is_label, cells)):
                is_titled = has_header or _counts_up([cells[position] for position in figures])
                titles = self._texts(index) if is_titled else []
                return self._title_rows(titles, index, int(bool(titles)))
        return None if has_header or not self._starts_with_a_name() else self._title_rows([], 0, 0)

    def _starts_with_a_name(self) -> bool:
        """Whether the first row is a player already, as in a column of names that was pasted."""
        rows = [" ".join(self._texts(index)).split() for index in range(len(self._top))]
        first, *others = [any(map(is_first_name, words)) for words in rows] or [False]
        return first or (bool(others) and len(rows[0]) > 1 and 2 * sum(others) >= len(others))

    def _texts(self, index: int) -> list[str]:
        return [shown(cell) for cell in self._top[index][1]]

    def _title_rows(self, titles: list[str], first: int, depth: int) -> TitleRows:
        usual = meanings_of(titles, with_evenings=Field.EVENING in self._shape.uses)
        meanings, likely = {}, {}
        for position, title in enumerate(titles):
            if name_key(title[:100]) in self._chosen:
                meanings[position] = self._chosen[name_key(title[:100])]
            elif (meaning := usual[position]) and meaning[0] in self._shape.uses:
                meanings[position] = meaning
            else:
                likely[position] = likely_meaning_of(title)
        return TitleRows(titles, first, depth, self._in_use(meanings), self._in_use(likely))

    def _in_use(self, meanings: Mapping[int, Meaning | None]) -> dict[int, Meaning]:
        return {
            position: meaning
            for position, meaning in meanings.items()
            if meaning and meaning[0] in self._shape.uses
        }


def _may_be_one_header(upper: TitleRows, lower: TitleRows) -> bool:
    """Whether two rows can be one header. A player's row has a name under the names' title."""
    for rows, other in ((upper, lower), (lower, upper)):
        for position, (field, _n) in (rows.likely | rows.meanings).items():
            is_filled_twice = cell_at(other.titles, position) not in ("", rows.titles[position])
            if (
                field in (*NAME_FIELDS, Field.NUMBER)
                and is_filled_twice
                and position not in other.meanings
            ):
                return False
    figures = [title for title in lower.titles if is_figure(title)]
    return not figures or _counts_up(figures)


def _only_explains(upper: TitleRows, lower: TitleRows) -> bool:
    """Whether the lower row only says what stands under each date, such as a score and a %."""
    has_dates = (Field.EVENING, 0) in upper.meanings.values()
    return has_dates and [*(lower.likely | lower.meanings).values()].count((Field.TOTAL, 0)) > 1


def _counts_up(figures: Sequence[str]) -> bool:
    """Whether these figures are 1, 2, 3…, as the titles of numbered columns are."""
    return len(figures) > 1 and list(figures) == [str(n) for n in range(1, len(figures) + 1)]


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Join two rows of titles. An upper title also holds for the lower ones to its right."""
    titles, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = (above or group) if below else ""
        titles.append(_joined_title(group, below) if below else above)
    return titles


def _joined_title(group: str, title: str) -> str:
    """Return the part of "Punten" over "Deel 1" that says the most, or else both parts."""
    both, own = f"{group} {title}".strip(), meaning_of(title)
    if own and own[0] in (*NAME_FIELDS, Field.NUMBER, Field.CLUB, Field.CATEGORY):
        return title
    if is_dated_evening(group) or meaning_of(both):
        return both
    if meaning_of(group) and (own == (Field.TOTAL, 0) or re.fullmatch(r"\(.*\)", title)):
        return group
    return title if own else both
