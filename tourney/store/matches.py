"""Matches, and their entrants as they were that day.

An entrant keeps the id under which the match's journals name them. So players can be merged, or
recognised in another laptop's file, without a journal being touched.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlite_utils import Database

from tourney.domain.players.player import Player
from tourney.domain.record.match import Match
from tourney.store.rows import Packing, from_rows, to_row

_PACKING = Packing(
    "settings", ("id", "slug", "name", "date", "place", "season", "kind", "revision")
)
EDITION = '(SELECT edition FROM "match" WHERE id = ?1)'
OFFICIAL = """
    SELECT a.* FROM announcement a JOIN "match" m ON m.id = a.match AND m.edition = a.edition
    WHERE a.official AND NOT EXISTS (
        SELECT 1 FROM reopening r
        WHERE r.match = a.match AND r.edition = a.edition AND r.announcement = a.number
    )
"""


def load(db: Database) -> list[Match]:
    """Oldest first; on one day, in the order in which they were made."""
    return _matches(db.table("match").rows_where(order_by="date, rowid"))


def find(db: Database, slug: str) -> Match | None:
    return next(iter(_matches(db.table("match").rows_where("slug = ?", [slug]))), None)


def played_by(db: Database, player_id: str) -> list[Match]:
    """Those for which the player was ever checked in, oldest first."""
    where = 'id IN (SELECT "match" FROM entrant WHERE player = ?)'
    return _matches(db.table("match").rows_where(where, [player_id], "date, rowid"))


def twins(db: Database, match: Match) -> list[Match]:
    """Others on the same day with most of its players: perhaps this match, made twice."""
    where = """
        date = :date AND id != :id AND (SELECT count(*) FROM entrant WHERE "match" = :id) < 2 * (
            SELECT count(*) FROM entrant a JOIN entrant b USING (player)
            WHERE a.match = :id AND b.match = "match".id
        )
    """
    rows = db.table("match").rows_where(where, {"id": match.id, "date": match.date.isoformat()})
    return _matches(rows)


def attendance(db: Database) -> defaultdict[str, set[str]]:
    """For everyone who was ever checked in, the ids of those matches."""
    found = defaultdict(set)
    for player, match in db.execute('SELECT player, "match" FROM entrant'):
        found[player].add(match)
    return found


def save(db: Database, match: Match) -> None:
    db.table("match").upsert(to_row(match, _PACKING), pk="id")


def supersede(db: Database, match: Match) -> None:
    """Start the match's journals afresh. The old entries stay in the file, unread."""
    db.execute('UPDATE "match" SET edition = edition + 1 WHERE id = ?', [match.id])
    db.table("entrant").delete_where('"match" = ?', [match.id])


def release(db: Database, match: Match, announcement: int) -> None:
    db.execute(
        f"INSERT OR REPLACE INTO release VALUES (?1, {EDITION}, ?)", [match.id, announcement]
    )


def released(db: Database, match: Match) -> list[int]:
    """In the order in which they were last released."""
    sql = f"""
        SELECT announcement FROM release WHERE "match" = ?1 AND edition = {EDITION} ORDER BY rowid
    """
    return [number for (number,) in db.execute(sql, [match.id])]


def closed_ids(db: Database) -> set[str]:
    return {match for (match,) in db.execute(f'SELECT "match" FROM ({OFFICIAL})')}


def scored_ids(db: Database) -> set[str]:
    sql = """
        SELECT id FROM "match" m WHERE EXISTS (SELECT 1 FROM reading WHERE "match" = m.id)
        OR EXISTS (SELECT 1 FROM play WHERE "match" = m.id)
    """
    return {match for (match,) in db.execute(sql)}


def load_entrants(db: Database, match: Match, as_recorded: bool = False) -> list[Player]:
    rows = db.query(
        f"""
        SELECT {"e.recorded_as" if as_recorded else "p.id"} AS id,
               p.number, p.first_name, p.last_name, p.guest, 0 AS retired,
               e.club, e.category, e.strength
        FROM entrant e JOIN player p ON p.id = e.player
        WHERE e.match = ?
        """,
        [match.id],
    )
    return from_rows(Player, rows)


def other_ids(db: Database, match: Match, only: Sequence[str] | None = None) -> dict[str, str]:
    """The registry's id for each id in the journals that differs from it."""
    sql = 'SELECT recorded_as, player FROM entrant WHERE "match" = ? AND recorded_as != player'
    return dict(db.execute(f"{sql} {among(only)}", [match.id, *(only or ())]).fetchall())


def among(players: Sequence[str] | None) -> str:
    """A condition with a placeholder for each of them; none for None."""
    return "" if players is None else f"AND player IN ({', '.join('?' * len(players))})"


def save_entrants(
    db: Database, match: Match, players: Iterable[Player], ours: Mapping[str, str] | None = None
) -> None:
    """`ours` comes with all the players of a match file, and gives the registry's id of each."""
    if ours:  # One of them may have turned out to be another person.
        db.table("entrant").delete_where('"match" = ?', [match.id])
    db.conn.executemany(
        """
        INSERT INTO entrant ("match", player, recorded_as, club, category, strength)
        VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE
        SET club = excluded.club, category = excluded.category, strength = excluded.strength
        """,
        [
            (match.id, (ours or {}).get(p.id, p.id), p.id, p.club, p.category, p.strength)
            for p in players
        ],
    )


def refresh_entrants(db: Database, matches: Sequence[Match], players: Iterable[Player]) -> None:
    """Carry a change in the registry into these matches, for those who are in them."""
    db.conn.executemany(
        'UPDATE entrant SET club = ?, category = ?, strength = ? WHERE "match" = ? AND player = ?',
        [(p.club, p.category, p.strength, match.id, p.id) for p in players for match in matches],
    )


def _matches(rows: Iterable[dict[str, Any]]) -> list[Match]:
    return from_rows(Match, rows, _PACKING)
