"""The JSON of standings and seasons. Keys may be added, but never renamed or translated."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from tourney.cli.context import Json
from tourney.desk.printing.groupings import View
from tourney.desk.printing.standings_columns import json_figures
from tourney.desk.results.lists import StandingsList
from tourney.desk.results.seasons import Season
from tourney.domain.players.player import Player
from tourney.domain.ranking.arithmetic import mean, rounded
from tourney.domain.ranking.clubs import Team, TeamRules, placings_in, rank_clubs
from tourney.domain.ranking.season import SeasonRow
from tourney.domain.ranking.season_methods import METHODS, Method
from tourney.domain.ranking.shared_ranks import Grouped, by_category, ordered
from tourney.domain.record.standings import Row


def standings(listing: StandingsList, back_to_front: bool) -> Json:
    """Return the JSON of a match's standings, with a row for each player."""
    rows = ordered(listing.standings.rows, back_to_front)
    return _status(listing) | {"rows": [_standings_row(listing, row) for row in rows]}


def grouped_standings(
    listing: StandingsList, view: View, rules: TeamRules, back_to_front: bool
) -> Json:
    """Return the JSON of a match's standings by club or by category."""
    listed = listing.standings
    if view is View.CLUBS:
        teams = ordered(rank_clubs(placings_in(listed), rules), back_to_front)
        return _status(listing) | _clubs(teams, listing.record.by_id)
    return _status(listing) | _categories(
        listed.rows, lambda row: _standings_row(listing, row), back_to_front
    )


def season(found: Season, view: View, back_to_front: bool) -> Json:
    """Return the JSON of a season's table: by player, by category or by club."""
    table, rules = found.table, found.table.rules
    header: Json = {
        "season": found.name,
        "method": rules.method,
        "best": rules.best,
        "minimum": rules.minimum,
        "matches": [match.slug for match in table.matches],
        "not_counted": [match.slug for match in (*table.left_out, *found.open_matches)],
    }
    if view is View.CLUBS:
        players = {row.player.id: row.player for row in table.rows}
        return header | _clubs(ordered(found.teams, back_to_front), players)
    if view is View.CATEGORIES:
        return header | _categories(
            table.rows, lambda row: _season_row(row, rules.method), back_to_front
        )
    return header | {
        "rows": [_season_row(row, rules.method) for row in ordered(table.rows, back_to_front)]
    }


def _status(listing: StandingsList) -> Json:
    """Return the keys that say after which turn a list was made, and how final it is."""
    return {
        "after": listing.standings.after,
        "provisional": listing.standings.provisional,
        "official": listing.official,
        "correction": len(listing.earlier),
        "maximum": listing.standings.sum_of_tops,
    }


def _standings_row(listing: StandingsList, row: Row) -> Json:
    player = listing.record.by_id[row.player]
    return {
        "rank": row.rank,
        "number": player.number or None,
        "name": player.name,
        "club": row.club,
        "blocks": row.blocks,
        "total": row.total,
        "percent": row.percent,
        "percent_of_winner": row.percent_of_winner,
        "category": row.category,
        "category_rank": row.category_rank,
        "gap": row.gap,
        "places_gained": row.gained,
        "left_after": row.left_after,
        "unconfirmed": row.unconfirmed,
        **json_figures(listing, row),
    }


def _season_row(row: SeasonRow, method: Method) -> Json:
    return {
        "rank": row.rank,
        "number": row.player.number,
        "name": row.player.name,
        "played": len(row.season_results),
        "average": _rounded(mean(row.counted)),
        "points": int(row.merit(method)) if METHODS[method].is_summed else None,
        "club": row.player.club,
        "category": row.category,
        "category_rank": row.category_rank,
        "results": [
            {"match": result.match.slug, "value": _rounded(result.value), "dropped": result.dropped}
            for result in row.season_results
        ],
    }


def _categories(
    rows: Sequence[Grouped], as_json: Callable[[Grouped], Json], back_to_front: bool
) -> Json:
    groups = by_category(rows, back_to_front).items()
    return {
        "categories": [
            {"category": name, "rows": [*map(as_json, members)]} for name, members in groups
        ]
    }


def _clubs(teams: Sequence[Team], players: Mapping[str, Player]) -> Json:
    return {
        "clubs": [
            {
                "rank": team.rank,
                "club": team.club,
                "places": team.places if team.rank else None,
                "points": _rounded(team.points) if team.rank else None,
                "players": [players[member.player].number for member in team.members],
            }
            for team in teams
        ]
    }


def _rounded(value: Fraction) -> float:
    return float(rounded(value))
