"""A season's table. All arithmetic is on fractions, so that equal seasons tie."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from tourney.domain.clubs import Placing, TeamRules
from tourney.domain.match import Match
from tourney.domain.names import name_key
from tourney.domain.players import Player
from tourney.domain.ranks import ranks_in_categories, shared_ranks
from tourney.domain.results import Result, mean, share
from tourney.domain.scores import HIGHEST_SCORE
from tourney.domain.standings import Row
from tourney.domain.text import parse_text, parse_whole
from tourney.language import _
from tourney.refusal import Refusal

MOST_MATCHES = 999


class Method(StrEnum):
    WINNER = "winner"  # the mean percent of the winner
    TOP = "top"  # the mean percent of the top
    PLACES = "places"  # the sum of the points for places


@dataclass(frozen=True)
class SeasonRules:
    """`best` is null when every result counts. `points` are for place 1, 2, …"""

    method: Method = Method.WINNER
    best: int | None = None
    minimum: int = 1
    guests: bool = True
    points: tuple[int, ...] = ()
    team: TeamRules = field(default_factory=TeamRules)


@dataclass(frozen=True)
class Outing:
    """What one match is worth to a player. It is dropped if it is not among their best."""

    match: Match
    value: Fraction
    dropped: bool = False


@dataclass(frozen=True)
class SeasonRow:
    """Club and category are those of the player's last match. Too few matches give no rank."""

    player: Player
    outings: tuple[Outing, ...]
    rank: int | None = None
    category_rank: int | None = None

    @property
    def category(self) -> str:
        return self.player.category

    @property
    def counted(self) -> list[Fraction]:
        return [outing.value for outing in self.outings if not outing.dropped]

    def merit(self, method: Method) -> Fraction:
        return sum(self.counted, Fraction()) if method is Method.PLACES else mean(self.counted)


@dataclass(frozen=True)
class SeasonTable:
    rules: SeasonRules
    matches: tuple[Match, ...]
    left_out: tuple[Match, ...]  # closed, but without the figure to take a percent of
    rows: tuple[SeasonRow, ...]

    @property
    def placings(self) -> list[Placing]:
        return [
            Placing(row.player.id, row.player.club, row.rank, row.merit(self.rules.method))
            for row in self.rows
            if row.rank
        ]


def season_table(
    results: Sequence[Result], players: Sequence[Player], rules: SeasonRules
) -> SeasonTable:
    """From results oldest first, and players in the order in which equals are listed."""
    outings: dict[str, list[Outing]] = defaultdict(list)
    latest: dict[str, Row] = {}
    counted, left_out = list[Match](), list[Match]()
    for result in results:
        values = _values(result, rules)
        (counted if values else left_out).append(result.match)
        for row, value in values.items():
            outings[row.player].append(Outing(result.match, value))
            latest[row.player] = row

    rows = {
        player.id: SeasonRow(
            _as_last_seen(player, latest[player.id]),
            _worst_dropped(outings[player.id], rules.best),
        )
        for player in players
        if player.id in outings and (rules.guests or not player.guest)
    }
    return SeasonTable(rules, tuple(counted), tuple(left_out), _ranked(rows, rules))


def season_key(name: str) -> str:
    """Equal for 2026-2027, 2026/27 and 26-27."""
    return name_key(re.sub(r"\b(?:20)?([0-9]{2})\W+(?:20)?([0-9]{2})\b", r"20\1 20\2", name))


def parse_count(text: str) -> int:
    return parse_whole(text, 1, MOST_MATCHES)


def parse_place_points(text: str) -> tuple[int, ...]:
    parts = filter(None, re.split(r"[,; ]+", parse_text(text)))
    points = tuple(parse_whole(part, 0, HIGHEST_SCORE) for part in parts)
    if list(points) != sorted(points, reverse=True):
        raise Refusal(_("A lower place cannot have more points. Start with the winner's."))
    return points


def _values(result: Result, rules: SeasonRules) -> dict[Row, Fraction]:
    rows = result.standings.rows
    if rules.method is Method.PLACES:
        points = dict(enumerate(rules.points or range(len(rows), 0, -1), 1))
        return {row: Fraction(points.get(row.rank or 0, 0)) for row in rows}
    whole = result.winning_total if rules.method is Method.WINNER else result.standings.sum_of_tops
    return {row: value for row in rows if (value := share(row.total, whole)) is not None}


def _as_last_seen(player: Player, row: Row) -> Player:
    """An old result may not say which club or category it was."""
    return replace(player, club=row.club or player.club, category=row.category or player.category)


def _worst_dropped(outings: Sequence[Outing], best: int | None) -> tuple[Outing, ...]:
    """Of two equal results, the later one is dropped."""
    kept = set(sorted(range(len(outings)), key=lambda at: -outings[at].value)[:best])
    return tuple(replace(outing, dropped=at not in kept) for at, outing in enumerate(outings))


def _ranked(rows: Mapping[str, SeasonRow], rules: SeasonRules) -> tuple[SeasonRow, ...]:
    merits = {player: row.merit(rules.method) for player, row in rows.items()}
    ranks = shared_ranks({p: merits[p] for p in rows if len(rows[p].outings) >= rules.minimum})
    in_category = ranks_in_categories(ranks, {p: row.category for p, row in rows.items()})
    return tuple(
        replace(rows[player], rank=ranks.get(player), category_rank=in_category.get(player))
        for player in sorted(rows, key=lambda player: (player not in ranks, -merits[player]))
    )
