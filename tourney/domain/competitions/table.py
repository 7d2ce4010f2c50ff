"""A competition's table of players. All arithmetic is on fractions, so that equals tie."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tourney.domain.competitions.methods import METHODS
from tourney.domain.competitions.rules import Rules
from tourney.domain.players.player import Player
from tourney.domain.ranking.clubs import Placing
from tourney.domain.ranking.official_results import Result
from tourney.domain.ranking.shared_ranks import ranks_in_categories, shared_ranks
from tourney.domain.record.match import Match
from tourney.domain.record.standings import Row


@dataclass(frozen=True)
class Contribution:
    """What a player's row in one result is worth. It is dropped if it is not among their best."""

    result: Result
    row: Row
    value: Fraction
    dropped: bool = False

    @property
    def match(self) -> Match:
        return self.result.match


@dataclass(frozen=True)
class PlayerLine:
    """A player's line in the table, with the `merit` on which it is ranked.

    Club and category are those of the player's last match. With too few matches there is no rank.
    """

    player: Player
    contributions: tuple[Contribution, ...]
    merit: Fraction
    rank: int | None = None
    category_rank: int | None = None

    @property
    def category(self) -> str:
        return self.player.category

    @property
    def counted(self) -> list[Fraction]:
        """The values of the results that were not dropped."""
        return [one.value for one in self.contributions if not one.dropped]


@dataclass(frozen=True)
class PlayerTable:
    """The ranking of a competition's players, with the matches that it is based on."""

    rules: Rules
    matches: tuple[Match, ...]
    left_out: tuple[Match, ...]  # These are closed, but the method gives them no value.
    rows: tuple[PlayerLine, ...]

    @property
    def best(self) -> int | None:
        """The number of a player's results that count, or None if all do."""
        return self.rules.best.of(len(self.matches)) if self.rules.best else None

    @property
    def minimum(self) -> int:
        """The number of results that a rank takes."""
        return self.rules.minimum.of(len(self.matches))

    @property
    def placings(self) -> list[Placing]:
        return [
            Placing(row.player.id, row.player.club, row.rank, row.merit)
            for row in self.rows
            if row.rank
        ]


def player_table(results: Sequence[Result], players: Sequence[Player], rules: Rules) -> PlayerTable:
    """Work out a competition's table.

    The results must be given oldest first, and the players in the order in which equals are listed.
    """
    method, by_player = METHODS[rules.method], defaultdict[str, list[Contribution]](list)
    counted, left_out = list[Match](), list[Match]()
    for result in results:
        contributions = [
            Contribution(result, row, value)
            for row in result.rows
            if (value := method.value(result, row, rules)) is not None
        ]
        (counted if contributions else left_out).append(result.match)
        for contribution in contributions:
            by_player[contribution.row.player].append(contribution)

    table = PlayerTable(rules, tuple(counted), tuple(left_out), rows=())
    lines = {
        player.id: _line(player, by_player[player.id], table)
        for player in players
        if player.id in by_player and (rules.guests or not player.guest)
    }
    return replace(table, rows=_ranked(lines, table.minimum))


def dropped_among(values: Sequence[Fraction], best: int | None) -> list[bool]:
    """Say of each value whether it is outside the highest `best`. Of two equals, the later is."""
    highest_first = sorted(range(len(values)), key=values.__getitem__, reverse=True)
    kept = set(highest_first[:best])
    return [index not in kept for index in range(len(values))]


def _line(player: Player, contributions: Sequence[Contribution], table: PlayerTable) -> PlayerLine:
    dropped = dropped_among([one.value for one in contributions], table.best)
    marked = tuple(
        replace(one, dropped=True) if is_dropped else one
        for one, is_dropped in zip(contributions, dropped, strict=True)
    )
    merit = METHODS[table.rules.method].merit([one.value for one in marked if not one.dropped])
    return PlayerLine(_as_last_seen(player, marked[-1].row), marked, merit)


def _as_last_seen(player: Player, row: Row) -> Player:
    """Return the player with the row's club and category, which an old result may lack."""
    return replace(player, club=row.club or player.club, category=row.category or player.category)


def _ranked(lines: Mapping[str, PlayerLine], minimum: int) -> tuple[PlayerLine, ...]:
    ranks = shared_ranks(
        {player: line.merit for player, line in lines.items() if len(line.contributions) >= minimum}
    )
    in_category = ranks_in_categories(ranks, {p: line.category for p, line in lines.items()})
    return tuple(
        replace(lines[player], rank=ranks.get(player), category_rank=in_category.get(player))
        for player in sorted(lines, key=lambda player: (player not in ranks, -lines[player].merit))
    )
