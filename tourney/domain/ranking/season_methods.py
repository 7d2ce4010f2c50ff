"""The ways in which a season can turn the results of its matches into one figure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from tourney.domain.ranking.arithmetic import mean, share
from tourney.domain.ranking.official_results import Result
from tourney.domain.record.standings import Row
from tourney.language import N_

Values = dict[Row, Fraction]


class Method(StrEnum):
    """The name under which a method is stored, and which `season --method` takes."""

    WINNER = "winner"
    TOP = "top"
    PLACES = "places"


@dataclass(frozen=True)
class SeasonMethod:
    """One way to rank a season.

    `values` says what one match is worth to each of its players. It also gets the season's points
    for places. A match for which it returns nothing is left out.
    """

    title: str
    values: Callable[[Result, Sequence[int]], Values]
    is_summed: bool = False  # Otherwise the values are percentages, and their mean counts.

    def merit(self, values: Sequence[Fraction]) -> Fraction:
        """Return the figure on which a player with these values is ranked. The highest wins."""
        return sum(values, Fraction()) if self.is_summed else mean(values)


def _percent_of_winner(result: Result, _points: Sequence[int]) -> Values:
    return _percent_of(result.winning_total, result)


def _percent_of_top(result: Result, _points: Sequence[int]) -> Values:
    return _percent_of(result.standings.sum_of_tops, result)


def _percent_of(whole: int | None, result: Result) -> Values:
    rows = result.standings.rows
    return {row: value for row in rows if (value := share(row.total, whole)) is not None}


def _points_for_places(result: Result, points: Sequence[int]) -> Values:
    rows = result.standings.rows
    by_rank = dict(enumerate(points or range(len(rows), 0, -1), 1))
    return {row: Fraction(by_rank.get(row.rank or 0, 0)) for row in rows}


METHODS = {
    Method.WINNER: SeasonMethod(N_("Mean percent of the winner"), _percent_of_winner),
    Method.TOP: SeasonMethod(N_("Mean percent of the top"), _percent_of_top),
    Method.PLACES: SeasonMethod(
        N_("Sum of the points for places"), _points_for_places, is_summed=True
    ),
}
