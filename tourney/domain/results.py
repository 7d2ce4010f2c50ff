"""The official results of closed matches, and what they say about a player's form."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from tourney.domain.match import Match
from tourney.domain.standings import Row, Standings

MATCHES_OF_FORM = 10


@dataclass(frozen=True)
class Result:
    match: Match
    standings: Standings

    @property
    def winning_total(self) -> int:
        return self.standings.rows[0].total or 0

    def row_of(self, player: str) -> Row | None:
        return next((row for row in self.standings.rows if row.player == player), None)


def share(part: int | None, whole: int | None) -> Fraction | None:
    """In percent, exactly."""
    return Fraction(100 * part, whole) if part is not None and whole else None


def rounded(value: Fraction) -> Decimal:
    """For display: two decimals, halves up."""
    return Decimal(math.floor(100 * value + Fraction(1, 2))).scaleb(-2)


def percent(part: int | None, whole: int | None) -> Decimal | None:
    exact = share(part, whole)
    return None if exact is None else rounded(exact)


def mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / len(values)


def strengths_from(results: Iterable[Result]) -> dict[str, float]:
    """Each player's mean percent of the winner over their last ten results, given oldest first."""
    shares = defaultdict(list)
    for result in results:
        for row in result.standings.rows:
            if (value := share(row.total, result.winning_total)) is not None:
                shares[row.player].append(value)
    return {player: float(mean(own[-MATCHES_OF_FORM:])) for player, own in shares.items()}
