"""Each match's clock. It is kept so that a reload or a restart does not lose the time."""

from sqlite_utils import Database

from tourney.domain.clock import Clock
from tourney.domain.match import Match
from tourney.store.rows import from_rows, to_row


def load(db: Database, match: Match) -> Clock | None:
    return next(
        iter(from_rows(Clock, db.query('SELECT * FROM clock WHERE "match" = ?', [match.id]))), None
    )


def save(db: Database, match: Match, clock: Clock) -> None:
    db.table("clock").upsert(to_row(clock, match=match.id), pk="match")
