"""The official results of closed matches, and what they say about a player's form."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tourney.domain.ranking.arithmetic import mean, share
from tourney.domain.record.match import Match
from tourney.domain.record.standings import Row, Standings

MATCHES_OF_FORM = 10


@dataclass(frozen=True)
class Result:
    """A closed match with its official standings."""

    match: Match
    standings: Standings

    @property
    def winning_total(self) -> int:
        return self.standings.rows[0].total or 0

    def row_of(self, player: str) -> Row | None:
        return next((row for row in self.standings.rows if row.player == player), None)


def strengths_from(results: Iterable[Result]) -> dict[str, float]:
    """Return each player's mean percent of the winner over their last ten results.

    The results must be given oldest first.
    """
    shares = defaultdict(list)
    for result in results:
        for row in result.standings.rows:
            if (value := share(row.total, result.winning_total)) is not None:
                shares[row.player].append(value)
    return {player: float(mean(values[-MATCHES_OF_FORM:])) for player, values in shares.items()}
