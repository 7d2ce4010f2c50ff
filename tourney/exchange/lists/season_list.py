"""Reading a season's table, which has the players down and the evenings across."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from tourney.domain.players.player import Player
from tourney.domain.record.match import USUAL_TURNS
from tourney.domain.record.old_results import OldResult
from tourney.domain.record.scores import Figure, WrittenScore, parse_subtotal
from tourney.exchange.lists.result_list import RESULT_LIST, players_by_row, rise_steeply
from tourney.exchange.lists.score_list import WHO, wrong_total
from tourney.exchange.lists.stated_maximum import maxima_of_evening, with_maximum
from tourney.exchange.tables import derived
from tourney.exchange.tables.shapes import Shape
from tourney.exchange.tables.table import ImportTable
from tourney.exchange.tables.titles import SCORE_FIELDS, Field
from tourney.language import N_, _

# A worksheet of a season's workbook has either a column for each evening, or one result.
SEASON_LIST = Shape(
    "season",
    uses=(*RESULT_LIST.uses, Field.EVENING, Field.DATE),
    needs=(WHO, SCORE_FIELDS),
    advice=N_("A season needs a column “name”, and a column or a worksheet for each evening."),
)

_MOST_NAMED = 3
FiguresByRow = dict[int, Figure | None]


def listed_evenings(
    table: ImportTable, unnamed: Callable[[str], Player], ask_if_running: Callable[[], bool]
) -> dict[int, OldResult]:
    """Return the result in each evening's column that has any points, by the column's position.

    Each player's id is their row number. `ask_if_running` is called if the figures look like
    running totals over the season.
    """
    columns = {
        position: {
            line.number: table.read(line, field, _parse_score, position) for line in table.lines
        }
        for field, position in table.titles
        if field is Field.EVENING
    }
    players = players_by_row(table, unnamed)
    if empty := [position for position, figures in columns.items() if not any(_points(figures))]:
        table.ignored += [table.titles[Field.EVENING, position] for position in empty]
    columns = {position: figures for position, figures in columns.items() if position not in empty}
    if len(columns) > 2 and rise_steeply(_filled_in(columns)) and ask_if_running():
        columns = _differences(columns)
    _compare_totals(table, players, columns)

    results = {}
    for position, figures in columns.items():
        scores = {
            player: [WrittenScore(figures[row])] for row, player in players.items() if figures[row]
        }
        result = OldResult(USUAL_TURNS, (), scores, wrong_totals={})
        results[position], warning = with_maximum(result, maxima_of_evening(table, position))
        if warning:
            table.doubt(None, f"{table.titles[Field.EVENING, position]}: {warning}")
    return results


def _parse_score(text: str) -> Figure | None:
    """Read a score, also in the brackets that mark a result that does not count for the season."""
    text = text.strip()
    return parse_subtotal(text[1:-1] if text[:1] + text[-1:] in ("()", "[]") else text)


def _points(figures: FiguresByRow) -> list[float | None]:
    return [figure.points if figure else None for figure in figures.values()]


def _filled_in(columns: Mapping[int, FiguresByRow]) -> list[list[int]]:
    """Return each row's figures, with the one before it in place of an empty cell."""
    rows = []
    for figures in zip(*(column.values() for column in columns.values()), strict=True):
        row = [0]
        for figure in figures:
            row.append(figure.points if figure else row[-1])
        rows.append(row[1:])
    return rows


def _differences(columns: Mapping[int, FiguresByRow]) -> dict[int, FiguresByRow]:
    """Turn running totals into each evening's score. Whoever gained nothing was not there."""
    gains = [[later - one for one, later in pairwise([0, *row])] for row in _filled_in(columns)]
    return {
        position: {
            row: Figure(own[index]) if own[index] else None
            for row, own in zip(figures, gains, strict=True)
        }
        for index, (position, figures) in enumerate(columns.items())
    }


def _compare_totals(
    table: ImportTable, players: Mapping[int, Player], columns: Mapping[int, FiguresByRow]
) -> None:
    """Say where the file's totals are not the sums of the evenings, or of the best of them."""
    if not (table.has(Field.TOTAL) and columns):
        return
    totals, evenings = (
        derived.figures_of(table.texts(Field.TOTAL)),
        [*map(_points, columns.values())],
    )
    count = derived.best_count(totals, evenings)
    rows = [sorted(filter(None, row), reverse=True) for row in zip(*evenings, strict=True)]
    if count and any(row[count:] for row in rows):
        table.doubt(
            None,
            _(
                "The file's totals count each player's best {n} results. "
                "Set that in the season's rules.",
                n=count,
            ),
        )
    wrong = [
        (line.number, wrong_total(players[line.number], round(total), added))
        for line, total, row in zip(table.lines, totals, rows, strict=True)
        if total is not None
        and line.number in players
        and round(total) != (added := int(sum(row[:count])))
    ]
    for row, text in wrong[:_MOST_NAMED]:
        table.doubt(row, text)
    if wrong[_MOST_NAMED:]:
        table.doubt(
            None, _("In all, {n} of the file's totals differ. The scores count.", n=len(wrong))
        )
