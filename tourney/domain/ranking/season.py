"""A season's table. All arithmetic is on fractions, so that equal seasons tie."""

import datetime
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tourney.domain.dates import FIRST_MONTH_OF_SEASON
from tourney.domain.players.names import name_key
from tourney.domain.players.player import Player
from tourney.domain.ranking.clubs import Placing, TeamRules
from tourney.domain.ranking.official_results import Result
from tourney.domain.ranking.season_methods import METHODS, Method
from tourney.domain.ranking.shared_ranks import ranks_in_categories, shared_ranks
from tourney.domain.record.match import Match
from tourney.domain.record.scores import HIGHEST_SCORE
from tourney.domain.record.standings import Row
from tourney.domain.text import parse_text, parse_whole
from tourney.language import _
from tourney.refusal import Refusal

MOST_MATCHES = 999


@dataclass(frozen=True)
class SeasonRules:
    """The settings of a season's ranking.

    Only a player's `best` results count, or all if that is null. A rank takes `minimum` matches.
    `points` has the points for place 1, 2 and so on.
    """

    method: Method = Method.WINNER
    best: int | None = None
    minimum: int = 1
    guests: bool = True
    points: tuple[int, ...] = ()
    team: TeamRules = field(default_factory=TeamRules)


@dataclass(frozen=True)
class SeasonResult:
    """What one match is worth to a player. It is dropped if it is not among their best."""

    match: Match
    value: Fraction
    dropped: bool = False


@dataclass(frozen=True)
class SeasonRow:
    """A player's line in a season's table.

    Club and category are those of the player's last match. With too few matches there is no rank.
    """

    player: Player
    season_results: tuple[SeasonResult, ...]
    rank: int | None = None
    category_rank: int | None = None

    @property
    def category(self) -> str:
        return self.player.category

    @property
    def counted(self) -> list[Fraction]:
        """The values of the results that were not dropped."""
        return [
            season_result.value
            for season_result in self.season_results
            if not season_result.dropped
        ]

    def merit(self, method: Method) -> Fraction:
        """Return the figure on which this method ranks the player."""
        return METHODS[method].merit(self.counted)


@dataclass(frozen=True)
class SeasonTable:
    """The ranking of a season, with the matches that it is based on."""

    rules: SeasonRules
    matches: tuple[Match, ...]
    left_out: tuple[Match, ...]  # These are closed, but lack the figure to take a percent of.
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
    """Work out a season's table.

    The results must be given oldest first, and the players in the order in which equals are listed.
    """
    season_results: dict[str, list[SeasonResult]] = defaultdict(list)
    latest: dict[str, Row] = {}
    counted, left_out = list[Match](), list[Match]()
    for result in results:
        values = METHODS[rules.method].values(result, rules.points)
        (counted if values else left_out).append(result.match)
        for row, value in values.items():
            season_results[row.player].append(SeasonResult(result.match, value))
            latest[row.player] = row

    rows = {
        player.id: SeasonRow(
            _as_last_seen(player, latest[player.id]),
            _worst_dropped(season_results[player.id], rules.best),
        )
        for player in players
        if player.id in season_results and (rules.guests or not player.guest)
    }
    return SeasonTable(rules, tuple(counted), tuple(left_out), _ranked(rows, rules))


def season_key(name: str) -> str:
    """Return a key for a season's name that is equal for 2026-2027, 2026/27 and 26-27."""
    return name_key(re.sub(r"\b(?:20)?([0-9]{2})\W+(?:20)?([0-9]{2})\b", r"20\1 20\2", name))


def season_name_for(date: datetime.date) -> str:
    """Name the season that has this date, as in 2026-2027."""
    first_year = date.year - (date.month < FIRST_MONTH_OF_SEASON)
    return f"{first_year}-{first_year + 1}"


def parse_match_count(text: str) -> int:
    return parse_whole(text, 1, MOST_MATCHES)


def parse_place_points(text: str) -> tuple[int, ...]:
    """Read the points for places, from the winner's down."""
    parts = filter(None, re.split(r"[,; ]+", parse_text(text)))
    points = tuple(parse_whole(part, 0, HIGHEST_SCORE) for part in parts)
    if list(points) != sorted(points, reverse=True):
        raise Refusal(_("A lower place cannot have more points. Start with the winner's."))
    return points


def _as_last_seen(player: Player, row: Row) -> Player:
    """Return the player with the row's club and category, which an old result may lack."""
    return replace(player, club=row.club or player.club, category=row.category or player.category)


def _worst_dropped(
    season_results: Sequence[SeasonResult], best: int | None
) -> tuple[SeasonResult, ...]:
    """Mark all but the best results as dropped. Of two equal ones, the later is dropped."""
    best_first = sorted(range(len(season_results)), key=lambda index: -season_results[index].value)
    kept = set(best_first[:best])
    return tuple(
        replace(season_result, dropped=index not in kept)
        for index, season_result in enumerate(season_results)
    )


def _ranked(rows: Mapping[str, SeasonRow], rules: SeasonRules) -> tuple[SeasonRow, ...]:
    merits = {player: row.merit(rules.method) for player, row in rows.items()}
    ranks = shared_ranks(
        {p: merits[p] for p in rows if len(rows[p].season_results) >= rules.minimum}
    )
    in_category = ranks_in_categories(ranks, {p: row.category for p, row in rows.items()})
    return tuple(
        replace(rows[player], rank=ranks.get(player), category_rank=in_category.get(player))
        for player in sorted(rows, key=lambda player: (player not in ranks, -merits[player]))
    )
