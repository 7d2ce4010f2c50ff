"""When each cell's papers were last printed, as the length of the line-up's journal then."""

from sqlite_utils import Database

from tourney.domain.record.match import Match
from tourney.domain.seating.reprints import EVERY_CELL


def load(db: Database, match: Match) -> dict[int, int]:
    return dict(db.execute('SELECT cell, changes FROM printed WHERE "match" = ?', [match.id]))


def save(db: Database, match: Match, cell: int, changes: int) -> None:
    if cell == EVERY_CELL:
        clear(db, match)
    row = {"match": match.id, "cell": cell, "changes": changes}
    db.table("printed").upsert(row, pk=("match", "cell"))


def clear(db: Database, match: Match) -> None:
    db.table("printed").delete_where('"match" = ?', [match.id])
