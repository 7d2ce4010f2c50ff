"""What is kept of imports: the choices for reading a header, and the matches that each touched."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlite_utils import Database

from tourney.store import matches


@dataclass(frozen=True)
class ImportedMatch:
    """A match that an import added or corrected.

    A correction has the number of the `announcement` that it made, and the lengths that the
    journals of readings and tops had before it. For a match that was added, all three are 0.
    """

    match: str
    announcement: int = 0
    readings: int = 0
    tops: int = 0


@dataclass(frozen=True)
class StoredImport:
    """One import of results, with its matches."""

    number: int
    at: datetime.datetime
    matches: list[ImportedMatch]


def load_choices(db: Database) -> dict[str, str]:
    """Return the remembered choices as JSON, by the key of their header."""
    return dict(db.execute("SELECT header, choices FROM header_choices").fetchall())


def save_choices(db: Database, choices: Mapping[str, str]) -> None:
    db.conn.executemany("INSERT OR REPLACE INTO header_choices VALUES (?, ?)", choices.items())


def load(db: Database) -> list[StoredImport]:
    """Return the imports, newest first. A correction of a match that was replaced is left out."""
    found: dict[int, StoredImport] = {}
    for number, at, *imported in db.execute(
        """
        SELECT number, at, i.match, announcement, readings, tops
        FROM imported_match i JOIN "match" m ON m.id = i.match
        WHERE NOT taken_back AND (NOT announcement OR m.generation = i.generation)
        ORDER BY number DESC, m.date
        """
    ).fetchall():
        stored = found.setdefault(
            number, StoredImport(number, datetime.datetime.fromisoformat(at), [])
        )
        stored.matches.append(ImportedMatch(*imported))
    return list(found.values())


def add(db: Database, at: datetime.datetime, imported: Iterable[ImportedMatch]) -> None:
    """Record these matches as the next import."""
    (number,) = db.execute("SELECT coalesce(max(number), 0) + 1 FROM imported_match").fetchone()
    db.conn.executemany(
        f"""
        INSERT OR IGNORE INTO imported_match
            ("match", generation, number, at, announcement, readings, tops, taken_back)
        VALUES (?, {matches.GENERATION}, ?, ?, ?, ?, ?, 0)
        """,
        [
            (m.match, m.match, number, at.isoformat(), m.announcement, m.readings, m.tops)
            for m in imported
        ],
    )


def set_taken_back(db: Database, number: int) -> None:
    """Mark an import as taken back. Its number stays in use, so that no old form hits another."""
    db.execute("UPDATE imported_match SET taken_back = 1 WHERE number = ?", [number])
