"""The standings of several games of one day, with their points added."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tourney.domain.ranking.shared_ranks import ranks_in_categories, shared_ranks
from tourney.domain.record.standings import Row, Standings


@dataclass(frozen=True)
class RowOfGames:
    """A player's row in each game, or None for a game that they did not play."""

    games: tuple[Row | None, ...]
    rank: int | None = None
    category_rank: int | None = None

    @property
    def played(self) -> list[Row]:
        return [row for row in self.games if row]

    @property
    def latest(self) -> Row:
        return self.played[-1]

    @property
    def totals(self) -> list[int | None]:
        return [row.total if row else None for row in self.games]

    @property
    def total(self) -> int | None:
        """The points of all games. One without a result adds nothing; an unknown one is unknown."""
        totals = [row.total for row in self.played if not row.disqualified]
        return None if None in totals or not totals else sum(filter(None, totals))

    @property
    def disqualified(self) -> bool:
        """Whether the player was disqualified in every game that they played."""
        return all(row.disqualified for row in self.played)


def rank_together(games: Sequence[Standings], players: Sequence[str]) -> list[RowOfGames]:
    """Rank everyone who is in any of the games. Equals are listed in the order of `players`."""
    found = defaultdict[str, list[Row | None]](lambda: [None] * len(games))
    for index, standings in enumerate(games):
        for row in standings.rows:
            found[row.player][index] = row
    rows = {player: RowOfGames(tuple(found[player])) for player in players if player in found}
    ranks = shared_ranks(
        {p: Fraction(row.total) for p, row in rows.items() if row.total is not None}
    )
    in_category = ranks_in_categories(ranks, {p: row.latest.category for p, row in rows.items()})
    return [
        replace(rows[player], rank=ranks.get(player), category_rank=in_category.get(player))
        for player in sorted(
            rows, key=lambda p: (rows[p].disqualified, p not in ranks, ranks.get(p))
        )
    ]
