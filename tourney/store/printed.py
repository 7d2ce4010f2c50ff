"""When each cell's papers were last printed, counted in changes to the line-up.

This belongs to one laptop, so that printing never makes two copies of a match differ.
"""

from sqlite_utils import Database

from tourney.domain.record.match import Match
from tourney.domain.seating.reprints import EVERY_CELL
from tourney.store import settings


def load(db: Database, match: Match) -> dict[int, int]:
    """Return how many changes the line-up had when each cell's papers were printed.

    The key EVERY_CELL stands for all cells that have no entry of their own.
    """
    return dict(db.execute('SELECT cell, changes FROM printed WHERE "match" = ?', [match.id]))


def save(db: Database, match: Match, cell: int, changes: int) -> None:
    """Record that a cell's papers were printed after this many changes to the line-up.

    Saving EVERY_CELL replaces what was recorded for single cells.
    """
    if cell == EVERY_CELL:
        clear(db, match)
    row = {"match": match.id, "cell": cell, "changes": changes}
    db.table("printed").upsert(row, pk=("match", "cell"))


def save_blank_sets(db: Database, match: Match) -> None:
    """Record that sets without names were printed. They fit any line-up, so they have no moment."""
    settings.save(db, {_blank_sets_key(match): "printed"})


def has_any(db: Database, match: Match) -> bool:
    """Whether any papers were printed for a match, with names or without."""
    return bool(load(db, match)) or _blank_sets_key(match) in settings.load(db)


def clear(db: Database, match: Match) -> None:
    db.table("printed").delete_where('"match" = ?', [match.id])


def _blank_sets_key(match: Match) -> str:
    return f"blank sets {match.id}"
