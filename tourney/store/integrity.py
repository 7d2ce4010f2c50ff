"""Checks that the file is sound as a database. A fault is in SQLite's words, or names a part."""

from contextlib import closing

from sqlite_utils import Database

from tourney.language import _
from tourney.store.migrations import guard_journals, migrations


def broken_pages(db: Database, thorough: bool = False) -> list[str]:
    """Return up to ten faults that SQLite's quick check, or its thorough one, finds."""
    pragma = "integrity_check" if thorough else "quick_check"
    return [line for (line,) in db.execute(f"PRAGMA {pragma}(10)").fetchall() if line != "ok"]


def faults_in(db: Database) -> list[str]:
    """Return the file's broken pages, or else its missing schema parts and broken references."""
    if broken := broken_pages(db, thorough=True):
        return broken
    with closing(Database(memory=True, execute_plugins=False)) as model:
        migrations.apply(model)
        guard_journals(model)
        missing = sorted(_schema_parts(model) - _schema_parts(db))
    orphans = sorted({table for table, *_rest in db.execute("PRAGMA foreign_key_check")})
    return [_("{part} is missing.", part=part) for part in missing] + [
        _("Table {table} refers to something that is not there.", table=table) for table in orphans
    ]


def _schema_parts(db: Database) -> set[str]:
    """Return the names of all tables, columns, indexes and triggers."""
    parts = {f"{kind} {name}" for kind, name in db.execute("SELECT type, name FROM sqlite_master")}
    return parts | {
        f"{table.name}.{column.name}" for table in db.tables for column in table.columns
    }
