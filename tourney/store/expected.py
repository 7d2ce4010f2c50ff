"""Who has signed up for a match, and who has paid. This is no part of the match's record."""

from collections.abc import Iterable, Mapping

from sqlite_utils import Database

from tourney.domain.record.match import Match


def load(db: Database, match: Match) -> dict[str, bool]:
    """Return whether each expected player has paid, by id."""
    rows = db.execute('SELECT player, has_paid FROM expected WHERE "match" = ?', [match.id])
    return {player: bool(has_paid) for player, has_paid in rows.fetchall()}


def save(db: Database, match: Match, has_paid: Mapping[str, bool]) -> None:
    """Add these players, or update whether they have paid."""
    rows = [(match.id, player, paid) for player, paid in has_paid.items()]
    db.conn.executemany("INSERT OR REPLACE INTO expected VALUES (?, ?, ?)", rows)


def remove(db: Database, match: Match, players: Iterable[str]) -> None:
    rows = [(match.id, player) for player in players]
    db.conn.executemany('DELETE FROM expected WHERE "match" = ? AND player = ?', rows)
