"""Storing an old result as a closed match, and noticing that it is here already."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tourney.desk import phrases
from tourney.desk.competitions import membership
from tourney.desk.core.transaction import Transaction
from tourney.desk.imports.repeated_evenings import Similarity, similarity, totals_in
from tourney.desk.results.announcing import freeze
from tourney.desk.results.lists import current
from tourney.desk.scoring.recording import Channel, Confirm, Delivery, record_figures
from tourney.domain.checking.crosscheck import CrossCheck
from tourney.domain.players.player import Player
from tourney.domain.record.match import Match
from tourney.domain.record.old_results import OldResult, record_of
from tourney.domain.record.scores import Source
from tourney.language import _, long_date
from tourney.store import journals, matches

# This value is arbitrary, but must never change: the ids of imported matches depend on it.
NAMESPACE = uuid.UUID("5b0c6a52-7d0e-4a55-9f0b-3f6f0d1c9e27")

_FEW_PLAYERS = 4  # Among so few, half of the totals can be the same by chance.

_Totals = frozenset[tuple[str, int | None]]


def store_closed(
    tx: Transaction, result: OldResult, match: Match, file: str, confirm: Confirm
) -> None:
    """Store a result whose players are the registry's as a new, closed match."""
    record = record_of(result, match, tx.preferences.name_order, tx.stamp, file)
    membership.require_own_game(tx, record.match)
    matches.save(tx.db, record.match)
    matches.save_entrants(tx.db, record.match, record.players)
    journals.append(tx.db, record.match, record.changes)
    journals.append(tx.db, record.match, record.tops)
    figures = {(r.player, r.block): r.written_score for r in record.readings}
    record_figures(tx, record, figures, Delivery(Source.SHEET, Channel.FILE, file), confirm)
    freeze(tx, current(CrossCheck(record)), official=True)


def with_our_players(result: OldResult, ours: Mapping[str, Player]) -> OldResult:
    """Put the registry's player in the place of each listed one, whose id is the key in `ours`.

    That day's club, team and category are the list's, if it has them.
    """

    def on_that_day(listed: Player) -> Player:
        known = ours[listed.id]
        club = listed.club or known.club
        team = listed.team or (known.team if club == known.club else "")
        return replace(known, club=club, team=team, category=listed.category or known.category)

    return replace(
        result, scores={on_that_day(player): own for player, own in result.scores.items()}
    )


class KnownResults:
    """The closed matches that may have the same players and totals as one of some new results."""

    def __init__(self, tx: Transaction, results: Iterable[OldResult]) -> None:
        # An equal result has all the same players, so the matches of any one of them will do.
        witnesses = {min(player.id for player in result.totals) for result in results}
        played = {
            match.id: match
            for player in sorted(witnesses)
            for match in matches.played_by(tx.db, player)
        }
        self._by_totals = defaultdict[_Totals, list[Match]](list)
        self._stored = journals.results_of(tx.db, played.values())
        for known in self._stored:
            totals = frozenset((row.player, row.total) for row in known.standings.rows)
            self._by_totals[totals].append(known.match)

    def equal_to(self, result: OldResult) -> list[Match]:
        return self._by_totals[
            frozenset((player.id, total) for player, total in result.totals.items())
        ]

    def resembling(self, result: OldResult) -> list[Match]:
        """Return the matches that were here before, and have this result or a correction of it."""
        totals, found = totals_in(result), []
        for known in self._stored:
            kin = similarity(totals, {row.player: row.total or 0 for row in known.standings.rows})
            if kin is Similarity.EQUAL or (
                kin is Similarity.CORRECTED and len(totals) > _FEW_PLAYERS
            ):
                found.append(known.match)
        return found

    def add(self, result: OldResult, match: Match) -> list[str]:
        """Take in a new match, and warn if its result is here under another date."""
        equal = self.equal_to(result)
        warnings = [
            _(
                "The result of {date} has the same players and totals as “{match}”.",
                date=long_date(match.date),
                match=phrases.match_caption(other),
            )
            for other in equal[:1]
        ]
        equal.append(match)
        return warnings
