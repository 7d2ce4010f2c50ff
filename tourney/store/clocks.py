"""The turn clocks, by match and key. They are stored so that a restart loses no time."""

from sqlite_utils import Database

from tourney.domain.record.match import Match
from tourney.games.common.clock import Clock
from tourney.store.rows import from_rows, to_row


def load(db: Database, match: Match, clock_key: str) -> Clock | None:
    rows = db.query('SELECT * FROM clock WHERE "match" = ? AND key = ?', [match.id, clock_key])
    return next(iter(from_rows(Clock, rows)), None)


def save(db: Database, match: Match, clock_key: str, clock: Clock) -> None:
    db.table("clock").upsert(to_row(clock, match=match.id, key=clock_key), pk=("match", "key"))
