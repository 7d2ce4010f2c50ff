"""Recognising a column whose figures follow from other columns: a sum, a mean or a count."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from tourney.exchange.tables.cells import number_in

Figures = Sequence[float | None]  # One for each row.

_MOST = 0.7  # People overwrite a formula here and there, so not every row has to fit.


def figures_of(column: Sequence[str]) -> list[float | None]:
    return [number_in(cell) for cell in column]


def is_sum_of(column: Figures, others: Sequence[Figures]) -> bool:
    return _follows(column, others, sum)


def is_copy_of(column: Figures, other: Figures) -> bool:
    """Whether two columns mostly have the same figures. One row can be equal by chance."""
    are_equal = [own == theirs for own, theirs in zip(column, other, strict=True) if own]
    return sum(are_equal) >= max(2, _MOST * len(are_equal))


def best_count(column: Figures, others: Sequence[Figures]) -> int | None:
    """Return how many of each row's highest figures add up to this column, if any number does."""
    most = max((len(figures) for _figure, figures in _rows(column, others)), default=0)
    fits = {
        count: _share_that_follows(column, others, _sum_of_best(count))
        for count in range(most, 1, -1)
    }
    count = max(fits, key=fits.__getitem__, default=None)
    return count if count and fits[count] >= _MOST else None


def is_derived(column: Figures, others: Sequence[Figures]) -> bool:
    """Whether a column is the others' sum, sum of the best, mean, highest, lowest or count."""
    formulas: list[Callable[[list[float]], float]] = [
        len,
        max,
        min,
        lambda row: sum(row) / len(row),
    ]
    return best_count(column, others) is not None or any(
        _follows(column, others, formula) for formula in formulas
    )


def is_descending(column: Figures) -> bool:
    """Whether the rows are sorted on this column. Fewer than four can be so by chance."""
    figures = [figure for figure in column if figure is not None]
    return len(set(figures)) > 3 and all(one >= next_one for one, next_one in pairwise(figures))


def _sum_of_best(count: int) -> Callable[[list[float]], float]:
    return lambda row: sum(sorted(row)[-count:])


def _follows(
    column: Figures, others: Sequence[Figures], formula: Callable[[list[float]], float]
) -> bool:
    return _share_that_follows(column, others, formula) >= _MOST


def _share_that_follows(
    column: Figures, others: Sequence[Figures], formula: Callable[[list[float]], float]
) -> float:
    """Return the share of the rows in which the column is this reckoning, give or take rounding."""
    rows = _rows(column, others)
    fitting = sum(abs(figure - formula(figures)) <= 0.5 for figure, figures in rows)
    return fitting / len(rows) if rows else 0


def _rows(column: Figures, others: Sequence[Figures]) -> list[tuple[float, list[float]]]:
    """Pair each figure with the others in its row. A row needs two of those to show anything."""
    rows = ((figure, [*filter(None, rest)]) for figure, *rest in zip(column, *others, strict=True))
    return [(figure, figures) for figure, figures in rows if figure and len(figures) > 1]
