"""Seasons: their matches, their rules and their tables."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from tourney.desk.core.desk import Desk
from tourney.desk.core.receipts import Receipt, require_fresh
from tourney.desk.core.transaction import Transaction
from tourney.desk.phrases import ranking_rules
from tourney.domain.players.directory import labels_of
from tourney.domain.players.player import alphabetical
from tourney.domain.ranking.clubs import Team, rank_clubs
from tourney.domain.ranking.season import SeasonRules, SeasonTable, season_key, season_table
from tourney.domain.record.match import Match
from tourney.domain.record.match_record import MatchRecord
from tourney.games.registry import game_of
from tourney.language import _, enumeration
from tourney.refusal import Refusal
from tourney.store import journals, matches, players, seasons

Adjustment = Callable[[SeasonRules], SeasonRules]


@dataclass(frozen=True)
class Season:
    """A season's table, with the matches that do not count yet because they are open."""

    name: str
    table: SeasonTable
    open_matches: tuple[Match, ...]

    @cached_property
    def labels(self) -> dict[str, str]:
        """The name to show for each player in the table, by id."""
        return labels_of([row.player for row in self.table.rows])

    @cached_property
    def teams(self) -> list[Team]:
        """The clubs' teams, in the order of their ranking."""
        return rank_clubs(self.table.placings, self.table.rules.team)


@dataclass(frozen=True)
class SeasonSoFar:
    """A season up to and including one match, with each player's rank before that match."""

    season: Season
    ranks_before: dict[str, int]


def so_far(desk: Desk, match: Match) -> SeasonSoFar | None:
    """Return a match's season as it stood after that match, or None if it is in no season."""
    if not match.season:
        return None
    with desk.reading() as tx:
        name, season_matches = _find(tx, match.season)
        earlier = list(takewhile(lambda other: other.id != match.id, season_matches))
        before = _season_of(tx, name, earlier, replace).table
        after = _season_of(tx, name, [*earlier, match], replace)
    return SeasonSoFar(after, {row.player.id: row.rank for row in before.rows if row.rank})


def every_season(desk: Desk) -> dict[str, list[Match]]:
    """Return each season's matches by its name. The season with the newest match comes first."""
    with desk.reading() as tx:
        return _seasons(tx)


def load_season(desk: Desk, name: str, adjust: Adjustment = replace) -> Season:
    """Return a season ranked by its own rules, or by an adjustment of them that is not saved."""
    with desk.reading() as tx:
        return _season(tx, name, adjust)


def with_matches(desk: Desk, name: str) -> tuple[Season, list[MatchRecord]]:
    """Return a season, with the whole record of each match that counts in it."""
    with desk.reading() as tx:
        season = _season(tx, name, replace)
        return season, [tx.record(match.slug) for match in season.table.matches]


def rules_of(desk: Desk, name: str) -> SeasonRules:
    """Return a season's rules, or the default ones if it has none of its own."""
    with desk.reading() as tx:
        return seasons.load_rules(tx.db, name)


def set_rules(desk: Desk, name: str, adjust: Adjustment, seen: str | None = None) -> Receipt:
    """Apply `adjust` to a season's rules, and save the result."""
    with desk.writing() as tx:
        name, _matches = _find(tx, name)
        stored = seasons.load_rules(tx.db, name)
        if (rules := adjust(stored)) != stored:
            require_fresh(seen, stored, [ranking_rules.season_rules(stored)])
            seasons.save_rules(tx.db, name, rules)
    return Receipt(_("The settings are saved."))


def assign(desk: Desk, slug: str, name: str) -> Receipt:
    """Put a match in a season, or in none if `name` is empty.

    This works for a closed match too, because its season is no part of its result.
    """
    with desk.writing() as tx:
        match = replace(tx.match(slug), season=name)
        game_of(match).require_season_allowed(match)
        matches.save(tx.db, match)
    if not name:
        return Receipt(_("“{match}” belongs to no season.", match=match.name))
    return Receipt(_("“{match}” belongs to season {season}.", match=match.name, season=name))


def ranks_in(tx: Transaction, name: str) -> dict[str, int | None]:
    """Return each player's rank in a season, by id. A season without matches has no ranks."""
    known = [other for other in _seasons(tx) if season_key(other) == season_key(name)]
    return {
        row.player.id: row.rank for other in known for row in _season(tx, other, replace).table.rows
    }


def _seasons(tx: Transaction) -> dict[str, list[Match]]:
    """Group the matches by season, under the spelling of each season's oldest match.

    Spellings vary: 2026-2027 on one laptop is 2026/2027 on another.
    """
    grouped = defaultdict(list)
    for match in matches.load(tx.db):
        if match.season:
            grouped[season_key(match.season)].append(match)
    newest_first = sorted(grouped.values(), key=lambda group: group[-1].date, reverse=True)
    return {group[0].season: group for group in newest_first}


def _find(tx: Transaction, wanted: str) -> tuple[str, list[Match]]:
    """Return the stored name and the matches of a season, however it is spelled, or refuse."""
    by_name = _seasons(tx)
    for name, season_matches in by_name.items():
        if season_key(name) == season_key(wanted):
            return name, season_matches
    known = [_("The seasons are: {seasons}.", seasons=enumeration(by_name))] if by_name else []
    raise Refusal(_("No match belongs to a season “{season}”.", season=wanted), known)


def _season(tx: Transaction, name: str, adjust: Adjustment) -> Season:
    return _season_of(tx, *_find(tx, name), adjust)


def _season_of(
    tx: Transaction, name: str, season_matches: Sequence[Match], adjust: Adjustment
) -> Season:
    results = journals.results_of(tx.db, season_matches)
    registry = alphabetical(players.load(tx.db), tx.preferences.name_order)
    table = season_table(results, registry, adjust(seasons.load_rules(tx.db, name)))
    closed = {result.match.id for result in results}
    return Season(name, table, tuple(match for match in season_matches if match.id not in closed))
