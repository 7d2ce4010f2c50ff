"""Opening the file, and transactions that are whole and on disk when they end."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from tourney.language import _
from tourney.refusal import Refusal
from tourney.store.migrations import APPLICATION_ID, migrations

__all__ = ["Database", "compact", "prepare", "transaction"]

_PATIENCE = 60.0  # seconds that a writer waits its turn


def prepare(path: Path) -> None:
    """Make the file or bring it up to date. A foreign or a newer one is left untouched."""
    if path.exists():
        with transaction(path, write=False) as db:
            if not _needs_migrating(db, path):
                return
    with transaction(path, write=True, create=True) as db:
        if _needs_migrating(db, path):
            migrations.apply(db)


@contextmanager
def transaction(path: Path, *, write: bool, create: bool = False) -> Iterator[Database]:
    """All or nothing. A writer takes the lock first, so that what it reads stays true."""
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, create)) as connection:
            db = Database(connection, execute_plugins=False, strict=True)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            connection.commit()
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # our own mistakes must not pass for trouble with the file
    except (sqlite3.DatabaseError, OSError) as error:
        raise _trouble(path, error) from error


def compact(path: Path) -> None:
    with transaction(path, write=False) as db:
        db.conn.commit()  # VACUUM is a transaction of its own
        db.vacuum()


def _connect(path: Path, create: bool) -> sqlite3.Connection:
    # SQLite would put an empty file in the place of one that went missing.
    if not create and not path.exists():
        raise sqlite3.OperationalError("no such file")
    connection = sqlite3.connect(path, timeout=_PATIENCE)
    try:
        # The default rollback journal, not WAL: people copy only the .db file.
        for pragma in ("foreign_keys = ON", "synchronous = EXTRA", "fullfsync = ON"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _needs_migrating(db: Database, path: Path) -> bool:
    if db.table_names() and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _foreign(path)
    with closing(Database(memory=True, execute_plugins=False)) as blank:
        known = {migration.name for migration in migrations.pending(blank)}
    applied = {migration.name for migration in migrations.applied(db)}
    if applied - known:
        raise Refusal(
            _("{file} was made by a newer Tourney. Update Tourney to open it.", file=path)
        )
    return applied != known


def _foreign(path: Path) -> Refusal:
    return Refusal(_("{file} is not a Tourney database.", file=path))


def _trouble(path: Path, error: Exception) -> Refusal:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_NOTADB"):
        return _foreign(path)
    causes = {
        "SQLITE_BUSY": _("another program keeps it locked"),
        "SQLITE_FULL": _("the disk is full"),
        "SQLITE_READONLY": _("it is read-only"),
        "SQLITE_CORRUPT": _("it is damaged"),
    }
    cause = next(
        (text for start, text in causes.items() if name.startswith(start)),
        _("it cannot be opened or written ({detail})", detail=error),
    )
    return Refusal(
        _("Nothing was changed, because of trouble with {file}: {cause}.", file=path, cause=cause)
    )
