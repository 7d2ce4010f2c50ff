"""Clubs that were made one. Matches keep the name as it was recorded, and are read through this."""

from collections.abc import Mapping
from dataclasses import replace

from sqlite_utils import Database

from tourney.domain.players.club_names import current_name
from tourney.domain.players.names import name_key
from tourney.domain.record.announcements import Announcement


def load_merged(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT key, name FROM merged_club").fetchall())


def names(db: Database) -> list[str]:
    """Every spelling in the registry and in the matches, those of the registry first."""
    merged = load_merged(db)
    queries = (f"SELECT DISTINCT club FROM {table}" for table in ("player", "entrant"))
    return [current_name(club, merged) for sql in queries for (club,) in db.execute(sql).fetchall()]


def merge(db: Database, kept: str, dropped: str) -> None:
    key = name_key(dropped)
    earlier = [old for old, name in load_merged(db).items() if name_key(name) == key]
    rows = [{"key": old, "name": kept} for old in (key, *earlier)]
    db.table("merged_club").upsert_all(rows, pk="key")
    for (club,) in db.execute("SELECT DISTINCT club FROM player").fetchall():
        if name_key(club) == key:
            db.execute("UPDATE player SET club = ? WHERE club = ?", [kept, club])


def with_current_clubs(announcement: Announcement, merged: Mapping[str, str]) -> Announcement:
    if not merged:
        return announcement
    standings = announcement.standings
    rows = tuple(replace(row, club=current_name(row.club, merged)) for row in standings.rows)
    return replace(announcement, standings=replace(standings, rows=rows))
