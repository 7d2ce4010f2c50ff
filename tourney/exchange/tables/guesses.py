"""The meanings of a sheet's columns while they are worked out, with a sample of their cells."""

from collections.abc import Callable

from tourney.exchange.tables import derived
from tourney.exchange.tables.cells import (
    cell_at,
    full_date_in,
    is_text,
    mostly,
    number_in,
    place_in,
)
from tourney.exchange.tables.row_labels import is_label
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.sheets import Sheet
from tourney.exchange.tables.titles import SCORE_FIELDS, Field, Meaning

_ROWS_TO_SAMPLE = 2000
# A title can mislead: "Plaats" may hold towns, and "Max" each player's own best score.
_FITS: dict[Field, Callable[[list[str]], bool]] = {
    Field.PLACE: lambda column: mostly(place_in, column),
    Field.DATE: lambda column: mostly(full_date_in, column),
    Field.MAXIMUM: lambda column: len({*map(number_in, column)} - {None}) == 1,
}


class Guesses:
    """The meanings of a sheet's columns. The user's own choices, in `chosen`, are left alone.

    `by_content` has the columns whose title said nothing, so that the user can be told.
    """

    def __init__(self, sheet: Sheet, shape: Shape, chosen: dict[int, Meaning | None]) -> None:
        self.sheet, self.shape, self.chosen = sheet, shape, chosen
        titles = sheet.title_rows.titles
        self._rows = [
            cells
            for _number, cells in sheet.body[:_ROWS_TO_SAMPLE]
            if sum(bool(cell.strip()) for cell in cells) > (len(titles) > 1)
            and not any(is_text(cell) and is_label(cell) for cell in cells[:3])
        ]
        self._width = max(map(len, [titles, *self._rows]))
        self._figures: dict[int, derived.Figures] = {}
        given = sheet.title_rows.meanings | chosen
        self.meanings = {position: meaning for position, meaning in given.items() if meaning}
        self.by_content: list[int] = []

    def title(self, position: int) -> str:
        return cell_at(self.sheet.title_rows.titles, position)

    def column(self, position: int) -> list[str]:
        """Return a column's cells in the rows that seem to be players."""
        return [cell_at(cells, position) for cells in self._rows]

    def figures(self, position: int) -> derived.Figures:
        if position not in self._figures:
            self._figures[position] = derived.figures_of(self.column(position))
        return self._figures[position]

    def having(self, *fields: Field) -> list[int]:
        """Return the positions of the columns that are taken for one of these fields."""
        return sorted(
            position for position, meaning in self.meanings.items() if meaning[0] in fields
        )

    def free(self) -> list[int]:
        """Return the positions of the columns that have no meaning yet, and may still get one."""
        return sorted({*range(self._width)} - {*self.meanings, *self.chosen})

    def guess(self, position: int, field: Field) -> None:
        self.meanings[position] = field, 0
        self.by_content.append(position)

    def drop(self, positions: list[int]) -> None:
        for position in positions:
            del self.meanings[position]

    def take_likely_titles(self) -> None:
        """Take each less sure title that has no rival. Scores and numbers need more than that."""
        likely = self.sheet.title_rows.likely
        for position in (position for position in self.free() if position in likely):
            meaning = likely[position]
            has_rival = [*self.meanings.values(), *likely.values()].count(meaning) > 1
            is_second_name = meaning[0] is Field.NAME and self.having(Field.LAST_NAME)
            if not (has_rival or is_second_name or meaning[0] in (Field.NUMBER, *SCORE_FIELDS)):
                self.meanings[position] = meaning

    def drop_what_does_not_fit(self) -> None:
        """Keep only the first column of places, dates or maxima that really holds those."""
        for field, fits in _FITS.items():
            positions = self.having(field)
            own = [position for position in positions if position in self.chosen]
            kept = own or [position for position in positions if fits(self.column(position))][:1]
            self.drop([position for position in positions if position not in kept])
