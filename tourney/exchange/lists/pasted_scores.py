"""Reading cells that were copied from a spreadsheet, to be pasted in the score grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile, zip_longest

from tourney.domain.record.match import Match
from tourney.domain.record.scores import Figure, parse_maximum, parse_subtotal
from tourney.exchange.formats.csv_grid import csv_grids
from tourney.exchange.tables.cells import is_absence, is_figure, is_text, shown
from tourney.exchange.tables.remarks import in_row
from tourney.exchange.tables.row_labels import is_label, is_maximum_label
from tourney.exchange.tables.titles import Field, likely_meaning_of, meaning_of
from tourney.language import _
from tourney.refusal import Refusal


@dataclass(frozen=True)
class PastedLine:
    """One line of a paste. `words` are its cells of text, and `numbers` the figures before them.

    `figures` are keyed by block. A cell that is empty or marks an absence gives none.
    """

    row: int
    numbers: tuple[str, ...]
    words: tuple[str, ...]
    figures: dict[int, Figure]


@dataclass(frozen=True)
class PastedScores:
    """The lines of a paste, the empty ones too, and the maximum if a line gives that."""

    lines: Sequence[PastedLine]
    has_names: bool
    has_a_likely_total: bool  # The last column adds up the others, but would fit a block too.
    maximum: int | None


def read_paste(text: str, match: Match, first_block: int) -> PastedScores:
    """Read cells that were pasted in this block's column. Titles can name other blocks."""
    (grid,) = csv_grids(f"sep=\t\n{text}".encode())
    rows = {number - 1: [*map(shown, cells)] for number, cells in list(grid.rows)[1:]}
    title_row = next(
        (n for n, cells in takewhile(_has_no_score, rows.items()) if _are_titles(cells)), 0
    )
    titles, rows = rows.get(title_row, []), {n: c for n, c in rows.items() if n > title_row}
    maxima = [cells for cells in rows.values() if any(map(is_maximum_label, cells))]
    rows = {n: cells for n, cells in rows.items() if not any(map(is_label, cells))}
    columns = list(zip_longest(*rows.values(), fillvalue=""))
    texts = [position for position, column in enumerate(columns) if _has_names(column)]
    titled = [p for p, title in enumerate(titles[: len(columns)]) if _is_about_scores(title)]
    start = texts[0] if texts else 0
    scores = [p for p in range(len(columns)) if p not in texts and (p >= start or p in titled)]
    while scores and not any(columns[scores[-1]]):
        scores.pop()
    blocks, total = _blocks_of(scores, columns, titles, match, first_block)
    lines = []
    for row, cells in zip(rows, zip(*columns, strict=True), strict=False):
        words = tuple(cells[position] for position in texts)
        try:
            figures = {n: f for position, n in blocks.items() if (f := _figure(cells[position]))}
            if total is not None:
                _require_total(_figure(cells[total]), [figures[n] for n in sorted(figures)], match)
        except Refusal as refusal:
            raise _not_pasted(in_row(row, f"{' '.join(words)} {refusal}".strip())) from refusal
        lines.append(
            PastedLine(
                row,
                tuple(cells[p] for p in range(start) if cells[p] and p not in scores),
                words,
                figures,
            )
        )
    if not any(line.figures for line in lines):
        raise _not_pasted(_("There are no scores in what was copied."))
    fits = not titles and first_block + len(blocks) <= len(match.blocks)
    return PastedScores(lines, bool(texts), total is not None and fits, _maximum_in(maxima))


def _has_no_score(row: tuple[int, Sequence[str]]) -> bool:
    return not any(map(is_figure, row[1]))


def _are_titles(cells: Sequence[str]) -> bool:
    is_known = any(meaning_of(cell) or likely_meaning_of(cell) for cell in cells if cell)
    return is_known and not any(map(is_figure, cells))


def _is_about_scores(title: str) -> bool:
    meaning = meaning_of(title)
    return meaning is not None and meaning[0] in (Field.BLOCK, Field.TOTAL)


def _has_names(column: Sequence[str]) -> bool:
    return any(map(is_text, column)) and not any(map(is_figure, column))


def _blocks_of(
    scores: list[int],
    columns: Sequence[Sequence[str]],
    titles: Sequence[str],
    match: Match,
    first_block: int,
) -> tuple[dict[int, int], int | None]:
    """Return the block of each column that has one, and the column of totals if there is one."""
    meanings = {p: meaning_of(title) for p, title in enumerate(titles) if p in scores}
    titled = {p: m[1] for p, m in meanings.items() if m and m[0] is Field.BLOCK}
    total = next((p for p, m in meanings.items() if m and m[0] is Field.TOTAL), None)
    room = len(match.blocks) - first_block + 1
    if total is None and len(scores) > min(room, 2) and _ends_in_totals(scores, columns, match):
        total = scores[-1]
    if total is not None and (not match.breaks or scores == [total]):
        return {total: first_block}, None
    before = [p for p in scores if total is None or p < total]
    blocks = titled or dict(zip(before, range(first_block, first_block + len(before)), strict=True))
    if not all(1 <= block <= len(match.blocks) for block in blocks.values()):
        raise _not_pasted(
            _(
                "Columns of scores copied: {copied}. Columns from this field on: {room}.",
                copied=len(blocks),
                room=room,
            )
        )
    return blocks, total


def _ends_in_totals(scores: list[int], columns: Sequence[Sequence[str]], match: Match) -> bool:
    """Whether in most rows the last figure is the total of those before it."""
    fits = []
    for cells in zip(*(columns[position] for position in scores), strict=True):
        if len(points := [int(cell) for cell in cells if cell.isdecimal()]) > 1:
            fits.append(points[-1] == (points[-2] if match.running_totals else sum(points[:-1])))
    return 2 * sum(fits) > len(fits)


def _figure(cell: str) -> Figure | None:
    return None if is_absence(cell) else parse_subtotal(cell)


def _require_total(total: Figure | None, figures: Sequence[Figure], match: Match) -> None:
    added = sum(figure.points for figure in figures[-1 if match.running_totals else 0 :])
    if total and total.points != added:
        raise Refusal(_("has a total of {total}, but scores of {added}.", total=total, added=added))


def _maximum_in(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the last figure of the line that is called Maximum, which is that of the game."""
    figures = [cell for cells in rows[:1] for cell in cells if is_figure(cell)]
    return parse_maximum(figures[-1]) if figures else None


def _not_pasted(cause: str) -> Refusal:
    return Refusal(_("Nothing was pasted."), [cause])
