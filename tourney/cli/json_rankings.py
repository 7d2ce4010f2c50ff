"""The JSON of standings and seasons. Keys may be added, but never renamed or translated."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from tourney.cli.context import Json, number
from tourney.desk.printing.groupings import View
from tourney.desk.results import Bulletin
from tourney.desk.seasons import Season
from tourney.domain.clubs import Team, TeamRules, placings_in, rank_clubs
from tourney.domain.players import Player
from tourney.domain.ranks import Grouped, by_category, ordered
from tourney.domain.results import mean, rounded
from tourney.domain.season import Method, SeasonRow
from tourney.domain.standings import Row


def standings(bulletin: Bulletin, back_to_front: bool) -> Json:
    rows = ordered(bulletin.standings.rows, back_to_front)
    return _state(bulletin) | {"rows": [_row(bulletin, row) for row in rows]}


def grouped_standings(
    bulletin: Bulletin, view: View, rules: TeamRules, back_to_front: bool
) -> Json:
    listed = bulletin.standings
    if view is View.CLUBS:
        teams = ordered(rank_clubs(placings_in(listed), rules), back_to_front)
        return _state(bulletin) | _clubs(teams, bulletin.record.by_id)
    return _state(bulletin) | _categories(listed.rows, lambda it: _row(bulletin, it), back_to_front)


def season(found: Season, view: View, back_to_front: bool) -> Json:
    table, rules = found.table, found.table.rules
    head: Json = {
        "season": found.name,
        "method": rules.method,
        "best": rules.best,
        "minimum": rules.minimum,
        "matches": [match.slug for match in table.matches],
        "not_counted": [match.slug for match in (*table.left_out, *found.open_matches)],
    }
    if view is View.CLUBS:
        players = {row.player.id: row.player for row in table.rows}
        return head | _clubs(ordered(found.teams, back_to_front), players)
    if view is View.CATEGORIES:
        return head | _categories(table.rows, lambda it: _member(it, rules.method), back_to_front)
    return head | {"rows": [_member(it, rules.method) for it in ordered(table.rows, back_to_front)]}


def _state(bulletin: Bulletin) -> Json:
    return {
        "after": bulletin.standings.after,
        "provisional": bulletin.standings.provisional,
        "official": bulletin.official,
        "correction": len(bulletin.earlier),
    }


def _row(bulletin: Bulletin, row: Row) -> Json:
    player = bulletin.record.by_id[row.player]
    return {
        "rank": row.rank,
        "number": player.number or None,
        "name": player.name,
        "club": row.club,
        "blocks": row.blocks,
        "total": row.total,
        "percent": number(row.percent),
        "percent_of_winner": number(row.percent_of_winner),
        "category": row.category,
        "category_rank": row.category_rank,
        "gap": row.gap,
        "places_gained": row.gained,
        "left_after": row.left_after,
        "unconfirmed": row.unconfirmed,
        "tie_breaker": row.tie_breaker,
        "wins": row.wins,
        "difference": row.difference,
    }


def _member(row: SeasonRow, method: Method) -> Json:
    return {
        "rank": row.rank,
        "number": row.player.number,
        "name": row.player.name,
        "played": len(row.outings),
        "average": _rounded(mean(row.counted)),
        "points": int(row.merit(method)) if method is Method.PLACES else None,
        "club": row.player.club,
        "category": row.category,
        "category_rank": row.category_rank,
        "results": [
            {"match": it.match.slug, "value": _rounded(it.value), "dropped": it.dropped}
            for it in row.outings
        ],
    }


def _categories(
    rows: Sequence[Grouped], as_json: Callable[[Grouped], Json], back_to_front: bool
) -> Json:
    groups = by_category(rows, back_to_front).items()
    return {
        "categories": [{"category": name, "rows": [*map(as_json, own)]} for name, own in groups]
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
