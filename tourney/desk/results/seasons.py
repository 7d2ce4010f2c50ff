"""Seasons: which matches they have, how they are reckoned, and their tables."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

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
    name: str
    table: SeasonTable
    open_matches: tuple[Match, ...]

    @cached_property
    def labels(self) -> dict[str, str]:
        return labels_of([row.player for row in self.table.rows])

    @cached_property
    def teams(self) -> list[Team]:
        return rank_clubs(self.table.placings, self.table.rules.team)


def every_season(desk: Desk) -> dict[str, list[Match]]:
    """The one with the newest match first."""
    with desk.reading() as tx:
        return _seasons(tx)


def look(desk: Desk, name: str, adjust: Adjustment = replace) -> Season:
    """By the season's own rules, or by an adjustment of them that is not kept."""
    with desk.reading() as tx:
        return _season(tx, name, adjust)


def with_matches(desk: Desk, name: str) -> tuple[Season, list[MatchRecord]]:
    """With the whole record of each match that counts."""
    with desk.reading() as tx:
        season = _season(tx, name, replace)
        return season, [tx.record(match.slug) for match in season.table.matches]


def rules_of(desk: Desk, name: str) -> SeasonRules:
    """The usual ones, for a season that has none of its own."""
    with desk.reading() as tx:
        return seasons.load_rules(tx.db, name)


def set_rules(desk: Desk, name: str, adjust: Adjustment, seen: str | None = None) -> Receipt:
    with desk.writing() as tx:
        name, _matches = _find(tx, name)
        stored = seasons.load_rules(tx.db, name)
        if (rules := adjust(stored)) != stored:
            require_fresh(seen, stored, [ranking_rules.season_rules(stored)])
            seasons.save_rules(tx.db, name, rules)
    return Receipt(_("The settings are saved."))


def assign(desk: Desk, slug: str, name: str) -> Receipt:
    """A closed match too: its season is no part of its result. Without a name it leaves its own."""
    with desk.writing() as tx:
        match = replace(tx.match(slug), season=name)
        game_of(match).require_season_allowed(match)
        matches.save(tx.db, match)
    if not name:
        return Receipt(_("“{match}” belongs to no season.", match=match.name))
    return Receipt(_("“{match}” belongs to season {season}.", match=match.name, season=name))


def _seasons(tx: Transaction) -> dict[str, list[Match]]:
    """2026-2027 on one laptop is 2026/2027 on another. The oldest match gives the spelling."""
    grouped = defaultdict(list)
    for match in matches.load(tx.db):
        if match.season:
            grouped[season_key(match.season)].append(match)
    newest_first = sorted(grouped.values(), key=lambda own: own[-1].date, reverse=True)
    return {own[0].season: own for own in newest_first}


def _find(tx: Transaction, wanted: str) -> tuple[str, list[Match]]:
    every = _seasons(tx)
    for name, own in every.items():
        if season_key(name) == season_key(wanted):
            return name, own
    known = [_("The seasons are: {seasons}.", seasons=enumeration(every))] if every else []
    raise Refusal(_("No match belongs to a season “{season}”.", season=wanted), known)


def _season(tx: Transaction, name: str, adjust: Adjustment) -> Season:
    name, own = _find(tx, name)
    results = journals.results_of(tx.db, own)
    registry = alphabetical(players.load(tx.db), tx.preferences.name_order)
    table = season_table(results, registry, adjust(seasons.load_rules(tx.db, name)))
    closed = {result.match.id for result in results}
    return Season(name, table, tuple(match for match in own if match.id not in closed))
