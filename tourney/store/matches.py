"""Matches, and their entrants as they were that day."""

from collections.abc import Iterable

from sqlite_utils import Database

from tourney.domain.match import Match
from tourney.domain.players import Player
from tourney.store.rows import from_rows, to_row

_CLOSED = """
    SELECT a.match FROM announcement a
    WHERE a.official AND NOT EXISTS (
        SELECT 1 FROM reopening r WHERE r.match = a.match AND r.announcement = a.number
    )
"""


def load(db: Database) -> list[Match]:
    """Oldest first; on one day, in the order in which they were made."""
    return from_rows(Match, db.table("match").rows_where(order_by="date, rowid"))


def find(db: Database, slug: str) -> Match | None:
    return next(iter(from_rows(Match, db.table("match").rows_where("slug = ?", [slug]))), None)


def save(db: Database, match: Match) -> None:
    db.table("match").upsert(to_row(match), pk="id")


def closed_ids(db: Database) -> set[str]:
    return {match for (match,) in db.execute(_CLOSED)}


def load_entrants(db: Database, match: Match) -> list[Player]:
    rows = db.query(
        """
        SELECT p.id, p.number, p.first_name, p.last_name, p.guest, 0 AS retired,
               e.club, e.category, e.strength
        FROM entrant e JOIN player p ON p.id = e.player
        WHERE e.match = ?
        """,
        [match.id],
    )
    return from_rows(Player, rows)


def save_entrants(db: Database, match: Match, players: Iterable[Player]) -> None:
    rows = (
        {
            "match": match.id,
            "player": player.id,
            "club": player.club,
            "category": player.category,
            "strength": player.strength,
        }
        for player in players
    )
    db.table("entrant").upsert_all(rows, pk=("match", "player"))


def refresh_entrants(db: Database, players: Iterable[Player]) -> None:
    """Carry a change in the registry into the open matches. A closed one keeps its day."""
    db.conn.executemany(
        f"""
        UPDATE entrant SET club = ?, category = ?, strength = ?
        WHERE player = ? AND "match" NOT IN ({_CLOSED})
        """,
        [(player.club, player.category, player.strength, player.id) for player in players],
    )
