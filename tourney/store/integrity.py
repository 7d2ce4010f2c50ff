"""Whether the file is sound as a database. Each fault is in SQLite's words, or names a part."""

from contextlib import closing

from sqlite_utils import Database

from tourney.language import _
from tourney.store.migrations import guard_journals, migrations


def broken_pages(db: Database, thorough: bool = False) -> list[str]:
    pragma = "integrity_check" if thorough else "quick_check"
    return [line for (line,) in db.execute(f"PRAGMA {pragma}(10)").fetchall() if line != "ok"]


def faults_in(db: Database) -> list[str]:
    if broken := broken_pages(db, thorough=True):
        return broken
    with closing(Database(memory=True, execute_plugins=False)) as model:
        migrations.apply(model)
        guard_journals(model)
        missing = sorted(_parts(model) - _parts(db))
    orphans = sorted({table for table, *_rest in db.execute("PRAGMA foreign_key_check")})
    return [_("{part} is missing.", part=part) for part in missing] + [
        _("Table {table} refers to something that is not there.", table=table) for table in orphans
    ]


def _parts(db: Database) -> set[str]:
    """Tables, columns, indexes, and the triggers that let a journal only grow."""
    parts = {f"{kind} {name}" for kind, name in db.execute("SELECT type, name FROM sqlite_master")}
    return parts | {f"{table.name}.{it.name}" for table in db.tables for it in table.columns}
